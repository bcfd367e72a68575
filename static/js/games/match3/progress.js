// The stars that this browser has earned, and its place in the campaign.

import { useShared } from "../../shell/shared.js";
import { recall, remember } from "../../shell/storage.js";

/** @import { Tables } from "./shapes" */

/** The share of a level's moves that must be left over for each star. */
const SPARE_FOR_STARS = [0, 0.15, 0.3];
export const MOST_STARS = SPARE_FOR_STARS.length;
const PLACE = "match3.level";

/** @type {Set<(version: number) => void>} */
const listeners = new Set();
let version = 0;

/**
 * How many moves must be left for each star.
 * @param {number} limit
 */
export const spareForStars = (limit) => SPARE_FOR_STARS.map((share) => Math.ceil(share * limit));

/** @param {string} spec */
const starsOf = (spec) => Math.min(Number(recall(`stars.${spec}`)) || 0, MOST_STARS);

/** The most stars earned under a game's spec. A component that uses it is drawn again when they change. */
export function useStars() {
  useShared(() => version, listeners);
  return starsOf;
}

/**
 * @param {string} spec
 * @param {number} stars
 */
export function noteStars(spec, stars) {
  if (stars <= starsOf(spec)) return;
  remember(`stars.${spec}`, String(stars));
  version += 1;
  for (const listener of listeners) listener(version);
}

/** @param {Tables} tables */
export const campaignOf = ({ sets }) => sets.campaign ?? [];

/** @param {string} level */
export const notePlace = (level) => remember(PLACE, level);

/**
 * The campaign's level that was last played or reached.
 * @param {Tables} tables
 */
export const placeIn = (tables) => campaignOf(tables).find((level) => level === recall(PLACE)) ?? campaignOf(tables)[0];
