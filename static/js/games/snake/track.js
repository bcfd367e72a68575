// A snake in motion. It lies along a trail of cells, and a place on it is a distance from the trail's newest cell.
// A move adds a cell to the front, which leaves the head one behind, and it then glides up.

import { centreOf, WAYS } from "../../shell/grid.js";
import { directionTo, neighbour } from "./grid.js";

/** @import { Point } from "../../shell/grid.js" */
/** @import { Snake, View } from "./shapes" */

/**
 * @typedef {object} Track
 * @property {number[]} trail newest first; it runs on a little past the tail
 * @property {number[]} ways the direction in which each cell of the trail was entered
 * @property {number} length
 * @property {{ head: number, tail: number }} lag how far behind each end was at `start`
 * @property {number[]} meals where on the trail it has swallowed
 * @property {number} start
 * @property {number} ms
 */

const LONGEST_GLIDE = 4;
// A glide that lasts a little longer than the beat is still going when a late step comes.
const OVERRUN = 1.1;

/**
 * @param {View} view
 * @param {number[]} cells newest first
 * @param {number} heading
 */
function waysOf(view, cells, heading) {
  const ways = cells.slice(1).map((cell, index) => directionTo(view, cell, cells[index]));
  return [...ways, ways.at(-1) ?? heading];
}

/**
 * @param {View} view
 * @param {Snake} snake
 * @returns {Track}
 */
export function restingTrack(view, { body, heading }) {
  const ways = waysOf(view, body, heading);
  return { trail: body, ways, length: body.length, lag: { head: 0, tail: 0 }, meals: [], start: 0, ms: 0 };
}

/**
 * @param {Track} track
 * @param {number} now
 */
export function endsOf({ lag, length, start, ms }, now) {
  const left = ms > 0 ? Math.min(Math.max(1 - (now - start) / ms, 0), 1) : 0;
  return { head: lag.head * left, tail: length - 1 + lag.tail * left, moving: left > 0 };
}

/**
 * The track of a snake that has gone on by a few cells or none; null if it is not the same snake further on.
 * @param {Track} track
 * @param {View} view
 * @param {Snake} snake
 * @param {{ now: number, ms: number, food: (number | null | undefined)[] }} how
 * @returns {Track | null}
 */
export function followed(track, view, { body, heading }, { now, ms, food }) {
  const isNext = neighbour(view, track.trail[0], heading) === body[0];
  const steps = body.length === 1 && isNext ? 1 : body.indexOf(track.trail[0]);
  if (steps < 0 || steps > LONGEST_GLIDE) return null;
  const fresh = body.slice(0, steps);
  const trail = [...fresh, ...track.trail].slice(0, body.length + 2 * LONGEST_GLIDE);
  if (body.some((cell, index) => cell !== trail[index])) return null;
  if (steps === 0) return body.length === track.length && body.length > 1 ? track : null;
  const { head, tail } = endsOf(track, now);
  if (head + steps > LONGEST_GLIDE + 1) return null;
  const swallowed = fresh.flatMap((cell, index) => (food.includes(cell) ? [index] : []));
  return {
    trail,
    ways: [...waysOf(view, trail.slice(0, steps + 1), heading).slice(0, steps), ...track.ways].slice(0, trail.length),
    length: body.length,
    lag: { head: head + steps, tail: tail + steps - (body.length - 1) },
    meals: [...swallowed, ...track.meals.map((place) => place + steps)].filter((place) => place <= body.length),
    start: now,
    ms: ms * OVERRUN,
  };
}

/**
 * A place on the trail, in cells. Corners are cut by a curve, which tightens to nothing as either end nears.
 * @param {View} view
 * @param {Track} track
 * @param {{ head: number, tail: number }} ends
 * @param {number} place
 * @param {number} [index] the cell to measure from, where the place is on the border of two
 * @returns {Point}
 */
export function pointAt(view, { trail, ways }, { head, tail }, place, index = Math.round(place)) {
  const at = Math.min(Math.max(index, 0), trail.length - 1);
  const [centre, onward, inward] = [centreOf(view, trail[at]), WAYS[ways[Math.max(at - 1, 0)]], WAYS[ways[at]]];
  const [offset, radius] = [place - at, Math.min(0.5, at - head, tail - at)];
  let [ahead, behind] = [Math.max(-offset, 0), Math.max(offset, 0)];
  if (Math.abs(offset) < radius) {
    const share = (offset + radius) / (2 * radius);
    [ahead, behind] = [radius * (1 - share) ** 2, radius * share ** 2];
  }
  return { x: centre.x + onward.x * ahead - inward.x * behind, y: centre.y + onward.y * ahead - inward.y * behind };
}

/**
 * The way that the head points, in quarter turns clockwise from up. It swings round early in a move.
 * @param {Track} track
 * @param {number} head
 */
export function bearingAt({ ways }, head) {
  const cell = Math.max(Math.ceil(head) - 1, 0);
  const [to, from] = [ways[cell], ways[cell + 1] ?? ways[cell]];
  const turn = ((to - from + 5) % 4) - 1;
  return to - turn * (1 - Math.min((cell + 1 - head) / 0.45, 1));
}
