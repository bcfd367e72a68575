// An actor in motion. It knows where it belongs, and the way there from where it was last drawn.

import { isOpen, sizeOf } from "./maze.js";

/** @import { Point } from "../../shell/grid.js" */
/** @import { View } from "./shapes" */

/**
 * @typedef {object} Glide
 * @property {Point} to
 * @property {Point[]} legs the straight runs that end there, the last first
 * @property {number} start
 * @property {number} ms
 */

const LONGEST_GLIDE = 4;
// A glide that lasts a little longer than the beat is still going when a late step comes.
const OVERRUN = 1.1;

/** @param {Point[]} legs */
const lengthOf = (legs) => legs.reduce((sum, { x, y }) => sum + Math.hypot(x, y), 0);

/**
 * @param {Point} to
 * @returns {Glide}
 */
const resting = (to) => ({ to, legs: [], start: 0, ms: 0 });

/**
 * The part of its way that is still to go.
 * @param {Glide} glide
 * @param {number} now
 */
function legsLeft({ legs, start, ms }, now) {
  let left = now < start + ms ? lengthOf(legs) * Math.min(1 - (now - start) / ms, 1) : 0;
  return legs.flatMap((leg) => {
    const share = Math.min(left / lengthOf([leg]), 1);
    left -= lengthOf([leg]);
    return share > 0 ? [{ x: share * leg.x, y: share * leg.y }] : [];
  });
}

/**
 * Where it is now, which in a tunnel may be off the board, and how far it has yet to go.
 * @param {Glide} glide
 * @param {number} now
 */
export function whereabouts(glide, now) {
  const legs = legsLeft(glide, now);
  return { ...legs.reduce(({ x, y }, leg) => ({ x: x - leg.x, y: y - leg.y }), glide.to), left: lengthOf(legs) };
}

/**
 * The runs between two nearby points of the maze, the last first: through a tunnel, or round the corner that is open.
 * @param {View} view
 * @param {Point} from
 * @param {Point} to
 */
function corridor(view, from, to) {
  const { width, height } = sizeOf(view);
  /** @type {(gap: number, side: number) => number} */
  const shortest = (gap, side) => gap - side * Math.round(gap / side);
  const [across, down] = [
    { x: shortest(to.x - from.x, width), y: 0 },
    { x: 0, y: shortest(to.y - from.y, height) },
  ];
  const corner = ((Math.floor(from.y) + height) % height) * width + ((Math.floor(to.x) + width) % width);
  const isAcrossFirst = Number.isInteger(from.y - 0.5) && Number.isInteger(to.x - 0.5) && isOpen(view, corner);
  return (isAcrossFirst ? [down, across] : [across, down]).filter(({ x, y }) => x || y);
}

/**
 * The glide on to another point. From too far away, it is simply there.
 * @param {Glide | undefined} glide
 * @param {Point} to
 * @param {{ view: View, now: number, ms: number, flies?: boolean }} how one that flies ignores the walls
 * @returns {Glide}
 */
export function glided(glide, to, { view, now, ms, flies }) {
  if (!glide || ms === 0) return resting(to);
  const from = glide.to;
  if (from.x === to.x && from.y === to.y) return glide;
  const legs = [
    ...(flies ? [{ x: to.x - from.x, y: to.y - from.y }] : corridor(view, from, to)),
    ...legsLeft(glide, now),
  ];
  return lengthOf(legs) > LONGEST_GLIDE ? resting(to) : { to, legs, start: now, ms: ms * OVERRUN };
}
