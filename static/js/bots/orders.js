import { useState } from "preact/hooks";
import { request } from "../net/api.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Bot, BotMatch } from "./bots" */

/**
 * @param {string} path under /api/bots
 * @param {object} [body]
 */
export const order = (path, body = {}) => request(`/api/bots${path}`, JSON.stringify(body));

/**
 * @param {string} bot
 * @param {BotMatch} wanted
 * @returns {Promise<string>} the match's id
 */
export const startMatch = async (bot, wanted) => (await order(`/${bot}/matches`, wanted)).id;

/** Runs one request at a time, and keeps the reason why the last one failed. */
export function useErrand() {
  const [running, setRunning] = useState(false);
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  /** @param {() => Promise<unknown>} errand */
  async function run(errand) {
    if (running) return;
    setRunning(true);
    setError(null);
    await errand().catch(setError);
    setRunning(false);
  }
  return { run, running, error };
}

/** @param {Bot} bot */
export const latencyOf = ({ latency_ms: ms }) => (ms === null ? "no moves yet" : `answers in ${ms || "under 1"} ms`);
