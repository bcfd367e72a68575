import { request, respond } from "../net/api.js";

/** @import { Checkpoint, NewRun, Run, Training } from "../net/training" */

/**
 * @param {string} game
 * @returns {Promise<Training>}
 */
export const fetchTraining = (game) => request(`/api/training/${game}`);

/**
 * @param {NewRun} wish
 * @returns {Promise<Run>}
 */
export const startRun = (wish) => request("/api/runs", JSON.stringify(wish));

/**
 * @param {Run} run
 * @param {"pause" | "resume" | "stop" | "adjust"} order
 * @param {Record<string, number>} [options] to adjust
 * @returns {Promise<Run>}
 */
export const orderRun = (run, order, options = {}) => request(`/api/runs/${run.id}/${order}`, JSON.stringify(options));

/**
 * @param {Run} run
 * @param {Checkpoint} checkpoint
 */
export const keepCheckpoint = (run, { number }) => request(`/api/runs/${run.id}/checkpoints/${number}/keep`, "{}");

/**
 * The file, under the name that the checkpoint's command loads.
 * @param {Checkpoint} checkpoint
 */
export async function fetchWeights({ download }) {
  const response = await respond(download);
  const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  return { file: await response.blob(), name: name ?? "weights.safetensors" };
}
