// What a brush does to a maze's rows.

import { withMark } from "../shell/grid.js";

/** @import { Mazes } from "../games/game" */

/** Each value is how many cells one touch paints. */
export const MIRRORS = [
  { title: "No mirror", value: 1 },
  { title: "Left and right", value: 2 },
  { title: "Four ways", value: 4 },
];

/**
 * @param {Mazes} kit
 * @param {string} mark
 */
export const brushOf = ({ brushes }, mark) => brushes.find(({ value, alike = "" }) => (value + alike).includes(mark));

/**
 * A piece is painted over only by a stroke that begins on it.
 * @param {Mazes} kit
 * @param {string[]} rows
 * @param {{ cell: number, ink: string, mirror: number, begins: boolean }} touch
 */
export function painted(kit, rows, { cell, ink, mirror, begins }) {
  const [width, brush] = [rows[0].length, brushOf(kit, ink)];
  const held = [...rows.join("")].map((mark) => brushOf(kit, mark));
  if (brush?.most) {
    const pieces = [...held.keys()].filter((each) => held[each] === brush);
    return withMark(pieces.length < brush.most ? rows : withMark(rows, pieces[0], kit.floor), cell, ink);
  }
  if (held[cell]?.most && begins) return withMark(rows, cell, ink);
  const across = cell + width - 1 - 2 * (cell % width);
  return [cell, across, held.length - 1 - cell, held.length - 1 - across]
    .slice(0, mirror)
    .reduce((now, each) => (held[each]?.most ? now : withMark(now, each, ink)), rows);
}
