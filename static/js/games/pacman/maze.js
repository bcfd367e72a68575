// Reading a view's maze.

import { beside, centreOf, frameOf, WAYS } from "../../shell/grid.js";

/** @import { Ghost, View } from "./shapes" */

export const [WALL, DOOR, FLOOR, DOT, CAPSULE, START, GHOST] = "%- .oPG";
/** What is left where food has been eaten. @type {Record<string, string>} */
export const EATEN = { [DOT]: "_", [CAPSULE]: "x" };
export const STOP = 4;
export const PACMAN = 0;
/** Ghosts move in sixteenths of a cell. */
export const CELL = 16;

/** @param {Pick<View, "rows">} view */
export const sizeOf = ({ rows }) => ({ width: rows[0].length, height: rows.length });

/** @param {View} view */
export const layoutOf = (view) => frameOf(sizeOf(view), view.arcade);

/**
 * How far walls stand back from the edges of their cells. In a large maze that leaves room for actors larger than one.
 * @param {{ width: number, height: number }} size
 */
export const setbackOf = ({ width, height }) => Math.min(Math.max(width, height) / 140, 0.2);

/**
 * @param {Pick<View, "rows">} view
 * @param {number} cell
 */
export const markAt = ({ rows }, cell) => rows[Math.floor(cell / rows[0].length)][cell % rows[0].length];

/**
 * @param {View} view
 * @param {number} cell
 */
export const isOpen = (view, cell) => markAt(view, cell) !== WALL && !(view.arcade && markAt(view, cell) === DOOR);

/**
 * @param {View} view
 * @param {number} cell
 * @returns {number[]} the directions in which it can be left
 */
export const exitsOf = (view, cell) => [...WAYS.keys()].filter((way) => isOpen(view, beside(sizeOf(view), cell, way)));

/**
 * @param {Pick<View, "rows">} view
 * @param {string} marks
 */
export const cellsWith = ({ rows }, marks) =>
  [...rows.join("")].flatMap((mark, cell) => (marks.includes(mark) ? [cell] : []));

/**
 * What must still be eaten.
 * @param {View} view
 */
export const foodLeft = (view) => cellsWith(view, view.arcade ? DOT + CAPSULE : DOT).length;

/**
 * Where a ghost in the maze is.
 * @param {View} view
 * @param {Ghost} ghost
 */
export function pointOf(view, { cell, heading, progress }) {
  const [{ x, y }, way] = [centreOf(sizeOf(view), cell), WAYS[heading ?? 0]];
  return { x: x + (way.x * progress) / CELL, y: y + (way.y * progress) / CELL };
}

/**
 * A person who is playing does not see what Pac-Man cannot.
 * @param {View} view
 * @param {Ghost} ghost
 */
export const isHidden = ({ own, over }, { seen }) => !seen && own !== undefined && !over;

/**
 * The cell of whomever a player moves.
 * @param {View} view
 * @param {number} player
 */
export const cellOf = ({ pacman, ghosts }, player) => (player === PACMAN ? pacman : ghosts[0])?.cell ?? 0;

/**
 * The end of the board that is away from a player.
 * @param {View} view
 * @param {number} player
 */
export const quietSide = (view, player) =>
  centreOf(sizeOf(view), cellOf(view, player)).y < view.rows.length / 2 ? "low" : "high";
