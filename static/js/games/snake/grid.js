import { STEPS } from "../../shell/directions.js";

/** @import { Fate, Point, View } from "./shapes" */

export const DIRECTIONS = /** @type {const} */ (["up", "right", "down", "left"]);

/** @type {Point[]} by direction */
export const WAYS = DIRECTIONS.map((name) => ({ x: STEPS[name][0], y: STEPS[name][1] }));

/** A duel's closing ring is announced this many moves ahead. */
export const WARNING_MOVES = 15;

// As shares of the board's width.
const RIM = 0.018;
const BANNER = 0.075;
const [NARROWEST, WIDEST] = [0.7, 2.2];

/** @param {number} direction */
export const opposite = (direction) => direction ^ 2;

/** @param {Fate} fate */
export const isFatal = (fate) => ["wall", "itself", "rival", "head-on", "starved"].includes(fate);

/**
 * @param {Pick<View, "width">} view
 * @param {number} cell
 * @returns {Point} in cells
 */
export const centreOf = ({ width }, cell) => ({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 });

/**
 * The cell that a move leads to, or null beyond the edge.
 * @param {Pick<View, "width" | "height" | "wraps">} view
 * @param {number} cell
 * @param {number} direction
 */
export function neighbour({ width, height, wraps }, cell, direction) {
  const [x, y] = [(cell % width) + WAYS[direction].x, Math.floor(cell / width) + WAYS[direction].y];
  if (!wraps && (x < 0 || x >= width || y < 0 || y >= height)) return null;
  return ((y + height) % height) * width + ((x + width) % width);
}

/**
 * The direction from a cell to one beside it, or -1.
 * @param {View} view
 * @param {number} from
 * @param {number} to
 */
export function directionTo(view, from, to) {
  // On a board two cells across, the way round the edge leads to the same cell as the plain one.
  const plain = WAYS.findIndex(
    ({ x, y }, way) => from + x + y * view.width === to && neighbour(view, from, way) === to,
  );
  return plain >= 0 ? plain : WAYS.findIndex((_, way) => neighbour(view, from, way) === to);
}

/**
 * The end of the board that is away from a snake's head, or if that is near the middle, from the fruit.
 * @param {View} view
 * @param {number} snake
 */
export function quietSide(view, snake) {
  const [head] = view.snakes[snake].body;
  const [own, fruit] = [head, view.fruit ?? head].map((cell) => centreOf(view, cell).y / view.height - 0.5);
  return (Math.abs(own) > 0.1 ? own : fruit) < 0 ? "low" : "high";
}

/**
 * Where things lie on a board of width 1. Levels and duels have a banner above the field, and a very thin field
 * stands in the middle of a board of a handier shape.
 * @param {View} view
 */
export function layoutOf({ width, height, level, closing }) {
  const banner = level || closing ? BANNER : 0;
  const cell = (1 - 2 * RIM) / Math.max(width, height * NARROWEST);
  const tall = Math.max(cell * height + 2 * RIM, 1 / WIDEST);
  return {
    cell,
    banner,
    rim: RIM,
    left: (1 - cell * width) / 2,
    top: banner + (tall - cell * height) / 2,
    height: banner + tall,
  };
}

/** @param {View} view */
export const aspect = (view) => 1 / layoutOf(view).height;

/**
 * The CSS inset that lays an element exactly over the field.
 * @param {View} view
 */
export function insetOf(view) {
  const { cell, left, top, height } = layoutOf(view);
  return [top / height, left, 1 - (top + cell * view.height) / height].map((share) => `${100 * share}%`).join(" ");
}
