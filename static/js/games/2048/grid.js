// The board's geometry and the protocol's numbering. Lengths are shares of the board's width.

/** @typedef {{ cells: number[] }} View exponents in reading order, 0 for empty */
/** @typedef {{ slides: [number, number][], merges: number[], spawn: number | null, points: number }} Events */

export const SIDE = 4;
export const GAP = 0.026;
export const TILE = (1 - GAP * (SIDE + 1)) / SIDE;

export const SLIDER = 0;
export const SLIDES = { up: 0, right: 1, down: 2, left: 3 };

/**
 * @param {number} cell
 * @param {boolean} four
 */
export const placement = (cell, four) => 2 * cell + Number(four);

/** @param {number} action */
export const placed = (action) => ({ cell: action >> 1, four: action % 2 === 1 });

/** @param {number} cell */
export const centreOf = (cell) => ({
  x: GAP + TILE / 2 + (cell % SIDE) * (TILE + GAP),
  y: GAP + TILE / 2 + Math.floor(cell / SIDE) * (TILE + GAP),
});

/** @param {number[]} cells */
export const rowsOf = (cells) => Array.from({ length: SIDE }, (_, row) => cells.slice(row * SIDE, (row + 1) * SIDE));

/**
 * Shared code hands a view over without looking inside.
 * @param {unknown} view
 */
export const cellsOf = (view) => /** @type {View} */ (view).cells;
