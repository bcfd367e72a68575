// The protocol's numbering, and where the level lies on the canvas.

import { STEPS } from "../../shell/directions.js";
import { centreOf as centreIn } from "../../shell/grid.js";

/** @import { Direction } from "../../shell/input.js" */
/** @import { View } from "./shapes" */

export const SIDE = 9;
export const CELLS = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);
export const COLOURS = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"];

/** A tile's code is its colour from 1, plus one of these. A colour bomb has no colour. */
export const [ROW_CLEARER, COLUMN_CLEARER, BOMB, COLOUR_BOMB] = [8, 16, 24, 32];

/** @param {number} code */
export const colourOf = (code) => code % ROW_CLEARER;

/** @param {number} code */
export const specialOf = (code) => code - colourOf(code);

/** @param {number} cell */
export const centreOf = (cell) => centreIn({ width: SIDE }, cell);

/**
 * The level's cells in reading order, fixed ones included.
 * @param {View} view
 */
export const cellsWithin = ({ size: [columns, rows] }) =>
  CELLS.filter((cell) => cell % SIDE < columns && cell < rows * SIDE);

/** @param {View} view */
export const movableOf = (view) => cellsWithin(view).filter((cell) => !view.fixed.includes(cell));

/**
 * The movable cell next to this one, or null.
 * @param {View} view
 * @param {number} cell
 * @param {Direction} direction
 */
export function neighbour(view, cell, direction) {
  const [across, down] = STEPS[direction];
  const [column, next] = [(cell % SIDE) + across, cell + across + SIDE * down];
  return column >= 0 && column < SIDE && movableOf(view).includes(next) ? next : null;
}

/**
 * The action that swaps two cells, or null unless they are side by side.
 * @param {number} one
 * @param {number} other
 */
export function swapAction(one, other) {
  const [first, gap] = [Math.min(one, other), Math.abs(one - other)];
  if (gap === SIDE) return SIDE * (SIDE - 1) + first;
  return gap === 1 && first % SIDE < SIDE - 1 ? first - Math.floor(first / SIDE) : null;
}

// As shares of the board's width.
const MARGIN = 0.026;
const BANNER = 0.115;
const FEWEST_ACROSS = 6;

/**
 * Every level stands in the middle of a square, so that the page keeps its shape from one level to the next.
 * @param {View} view
 */
export function frameOf({ size: [columns, rows], moves_left }) {
  const banner = moves_left ? BANNER : 0;
  const cell = (1 - 2 * MARGIN) / Math.max(columns, rows, FEWEST_ACROSS);
  const [left, above] = [(1 - cell * columns) / 2, (1 - cell * rows) / 2];
  const sides = [(banner + above) / (1 + banner), left, above / (1 + banner)];
  return {
    cell,
    banner,
    left,
    top: banner + above,
    aspect: 1 / (1 + banner),
    /** The CSS that lays an element exactly over the level. */
    inset: sides.map((share) => `${100 * share}%`).join(" "),
  };
}
