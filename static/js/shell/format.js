const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const FINE = new Intl.NumberFormat("en", {
  signDisplay: "negative",
  maximumSignificantDigits: 3,
  maximumFractionDigits: 4,
  roundingPriority: "lessPrecision",
});
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/**
 * Whole above a hundred and to three figures below, with a true minus sign.
 * @param {number} value
 */
export const number = (value) => (Math.abs(value) >= 100 ? WHOLE : FINE).format(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${number(value)}` : number(value));

/** @param {number} rank */
export const ordinal = (rank) => `${number(rank)}${ENDINGS[ORDINALS.select(rank)]}`;

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${number(Math.round(share * 1000) / 10)}%`;

/**
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/**
 * @param {number} pace
 * @param {string} noun
 */
export const perSecond = (pace, noun) => `${count(Math.round(pace * 100) / 100, noun)}/s`;

/**
 * A cell's name, such as b4, stays as it is.
 * @param {string} text
 */
export const capitalise = (text) => (/^[a-z]\d\b/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

/** @param {string} key such as "max_tile" */
export const titleOf = (key) => capitalise(key.replaceAll("_", " "));

/**
 * A phrase from the server as a sentence.
 * @param {string} text
 */
export const sentence = (text) => capitalise(/[.!?]$/.test(text) ? text : `${text}.`);

/** @param {unknown[]} phrases of which any that is not text is left out */
export const sentences = (phrases) =>
  phrases.flatMap((phrase) => (phrase && typeof phrase === "string" ? [sentence(phrase)] : [])).join(" ");

/**
 * Minutes and seconds, as on a stopwatch.
 * @param {number} ms
 * @param {number} [decimals] of a second
 */
export function duration(ms, decimals = 0) {
  const seconds = (Math.floor((ms % 60_000) / 10 ** (3 - decimals)) / 10 ** decimals).toFixed(decimals);
  return `${Math.floor(ms / 60_000)}:${Number(seconds) < 10 ? "0" : ""}${seconds}`;
}

/** @param {number | null} points 1 for a win, and 0 for a loss */
export const outcomeWords = (points) => (points === 1 ? "beat" : points === 0 ? "lost to" : "drew with");
