/** @import { Score, Turn } from "./booth" */

/** @param {Turn} turn */
export const pairing = ({ title, opponent }) => `${title} against ${opponent}`;

/** @param {Score} score */
export const deed = ({ points, opponent, title }) =>
  `${points === 1 ? "beat" : points === 0 ? "lost to" : "drew with"} ${opponent} at ${title}`;

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export const ordinal = (place) => `${place}${ENDINGS[ORDINALS.select(place)]}`;
