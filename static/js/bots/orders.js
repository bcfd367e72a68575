import { request } from "../net/api.js";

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

/** @param {Bot} bot */
export const latencyOf = ({ latency_ms: ms }) => (ms === null ? "no moves yet" : `answers in ${ms || "under 1"} ms`);
