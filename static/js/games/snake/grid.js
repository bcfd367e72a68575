import { beside, centreOf, frameOf, WAYS } from "../../shell/grid.js";

/** @import { Beyond } from "../../shell/arrows.js" */
/** @import { Fate, View } from "./shapes" */

/** A duel's closing ring is announced this many moves ahead. */
export const WARNING_MOVES = 15;

/** @param {Fate} fate */
export const isFatal = (fate) => ["wall", "itself", "rival", "head-on", "starved"].includes(fate);

/**
 * The cell that a move leads to, or null beyond the edge.
 * @param {Pick<View, "width" | "height" | "wraps">} view
 * @param {number} cell
 * @param {number} direction
 */
export function neighbour(view, cell, direction) {
  const [x, y] = [(cell % view.width) + WAYS[direction].x, Math.floor(cell / view.width) + WAYS[direction].y];
  return view.wraps || (x >= 0 && x < view.width && y >= 0 && y < view.height) ? beside(view, cell, direction) : null;
}

/**
 * Points at a distance from a snake's head. A move round the edge of the board is shown where it comes back in.
 * @param {View} view
 * @param {number} snake
 * @returns {Beyond}
 */
export const beyond = (view, snake) => (direction, distance) => {
  const [[head], way] = [view.snakes[snake].body, WAYS[direction]];
  const target = neighbour(view, head, direction);
  const [{ x, y }, rest] = [centreOf(view, target ?? head), target === null ? distance : distance - 1];
  return { x: x + way.x * rest, y: y + way.y * rest };
};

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
 * Levels and duels have a banner above the field.
 * @param {View} view
 */
export const layoutOf = (view) => frameOf(view, Boolean(view.level || view.closing));

/** @param {View} view */
export const aspect = (view) => layoutOf(view).aspect;

/** @param {View} view */
export const insetOf = (view) => layoutOf(view).inset;
