import { rowsOf, SIDE } from "./grid.js";

/** @import { Events, View } from "./grid.js" */

/** @param {number} cell */
const cellName = (cell) => `${"abcd"[cell % SIDE]}${SIDE - Math.floor(cell / SIDE)}`;

/** @param {number} exponent */
export const tileName = (exponent) => (exponent ? String(2 ** exponent) : "empty");

/**
 * @param {number} exponent
 * @param {number} cell
 */
export const cellLabel = (exponent, cell) => `${cellName(cell)}, ${tileName(exponent)}`;

/** @param {View} view */
export function describe({ cells }) {
  const rows = rowsOf(cells).map((row) => row.map(tileName).join(", "));
  return `Board, top row first: ${rows.join("; ")}.`;
}

/**
 * @param {View} view
 * @param {Events} events
 */
export function narrate({ cells }, { merges, spawn }) {
  /** @param {number} cell */
  const tileAt = (cell) => `${tileName(cells[cell])} at ${cellName(cell)}.`;
  const made = merges.map((cell) => `Made ${tileAt(cell)}`);
  return [...made, ...(spawn === null ? [] : [`New ${tileAt(spawn)}`])].join(" ");
}
