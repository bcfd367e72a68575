// A plan is the settings of the next run, as they stand in the query string.

import { changedOptions, formatSpec, parseSpec } from "../shell/spec.js";

/** @import { NewRun, Offer, Run } from "../net/training" */
/** @import { Options } from "../shell/spec.js" */

/**
 * @typedef {object} Plan a setting is absent where it is the offer's own
 * @property {string} [learner] a spec
 * @property {string} [game] a spec
 * @property {string} [seconds]
 * @property {string} [seed]
 */

/** @type {Plan} */
export const NO_PLAN = { learner: undefined, game: undefined, seconds: undefined, seed: undefined };

/** @param {Run} run */
export const hasEnded = ({ state }) => state !== "queued" && state !== "running" && state !== "paused";

/**
 * @param {Offer[]} offers
 * @param {string} [learner] a spec
 */
export const offerFor = (offers, learner = "") => offers.find(({ name }) => name === parseSpec(learner).name);

/**
 * @param {Offer} offer
 * @param {Options} values
 */
export const learnerSpec = (offer, values) => formatSpec(offer.name, changedOptions(offer.options, values));

/**
 * The plan that would repeat a run from its start.
 * @param {Run} run
 * @param {Offer} offer
 * @returns {Plan}
 */
export function planOf(run, offer) {
  const values = Object.fromEntries(Object.entries(run.initial).map(([key, value]) => [key, String(value)]));
  return {
    learner: learnerSpec(offer, values),
    game: run.game === offer.game ? undefined : run.game,
    seconds: run.seconds === offer.seconds ? undefined : String(run.seconds),
    seed: run.seed === 0 ? undefined : String(run.seed),
  };
}

/**
 * @param {Plan} plan
 * @param {Offer} offer
 * @returns {NewRun}
 */
export function wishOf({ learner = "", game, seconds, seed }, offer) {
  // -1 has the server say what the number must be.
  const asNumber = (/** @type {string | undefined} */ text) =>
    text === undefined ? undefined : Number.isFinite(Number(text)) ? Number(text) : -1;
  return { learner: learner || offer.name, game: game ?? offer.game, seconds: asNumber(seconds), seed: asNumber(seed) };
}
