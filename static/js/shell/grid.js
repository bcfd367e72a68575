// Boards of square cells, numbered in reading order: directions, places, and where the field lies on the canvas.

import { STEPS } from "./directions.js";

/** @import { Pen } from "./pen.js" */

/** @typedef {{ x: number, y: number }} Point in cells */
/** @typedef {{ width: number, height: number }} Size in cells */
/** @typedef {ReturnType<typeof frameOf>} Frame */

export const DIRECTIONS = /** @type {const} */ (["up", "right", "down", "left"]);

/** @type {Point[]} by direction */
export const WAYS = DIRECTIONS.map((name) => ({ x: STEPS[name][0], y: STEPS[name][1] }));

// As shares of the board's width.
const RIM = 0.018;
const BANNER = 0.075;
const [NARROWEST, WIDEST] = [0.7, 2.2];

/** @param {number} direction */
export const opposite = (direction) => direction ^ 2;

/** @param {string} key */
export const directionOf = (key) => /** @type {readonly string[]} */ (DIRECTIONS).indexOf(key);

/**
 * @param {Pick<Size, "width">} size
 * @param {number} cell
 * @returns {Point}
 */
export const centreOf = ({ width }, cell) => ({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 });

/**
 * @param {Pick<Size, "width">} size
 * @param {number} cell
 */
export const placeOf = ({ width }, cell) => `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;

/**
 * The cell that a move leads to, round the edge if need be.
 * @param {Size} size
 * @param {number} cell
 * @param {number} direction
 */
export function beside({ width, height }, cell, direction) {
  const [x, y] = [(cell % width) + WAYS[direction].x, Math.floor(cell / width) + WAYS[direction].y];
  return ((y + height) % height) * width + ((x + width) % width);
}

/**
 * Rows of text with one cell changed.
 * @param {string[]} rows
 * @param {number} cell
 * @param {string} mark
 */
export function withMark(rows, cell, mark) {
  const [y, x] = [Math.floor(cell / rows[0].length), cell % rows[0].length];
  return rows.with(y, rows[y].slice(0, x) + mark + rows[y].slice(x + 1));
}

/**
 * Where things lie on a board of width 1. A very thin field stands in the middle of a board of a handier shape.
 * @param {Size} size
 * @param {boolean} hasBanner above the field
 */
export function frameOf({ width, height }, hasBanner) {
  const banner = hasBanner ? BANNER : 0;
  const cell = (1 - 2 * RIM) / Math.max(width, height * NARROWEST);
  const tall = Math.max(cell * height + 2 * RIM, 1 / WIDEST);
  const [left, top] = [(1 - cell * width) / 2, banner + (tall - cell * height) / 2];
  const sides = [top / (banner + tall), left, (top - banner) / (banner + tall)];
  return {
    cell,
    banner,
    left,
    top,
    aspect: 1 / (banner + tall),
    /** The CSS that lays an element exactly over the field. */
    inset: sides.map((share) => `${100 * share}%`).join(" "),
  };
}

/**
 * Moves the canvas's origin to the field, and makes its unit a cell.
 * @template {Size} V
 * @param {{ context: CanvasRenderingContext2D, width: number }} surface
 * @param {V} view
 * @param {Frame} frame
 * @returns {Pen & { view: V }}
 */
export function takePen({ context, width }, view, { cell, banner, left, top }) {
  const pixels = cell * width;
  context.translate(left * width, top * width);
  context.scale(pixels, pixels);
  const strip = {
    left: (RIM - left) / cell,
    right: (1 - RIM - left) / cell,
    y: (0.45 * banner - top) / cell,
    unit: banner / cell,
  };
  return { context, view, pixels, rim: RIM / cell, strip, centreOf: (each) => centreOf(view, each) };
}
