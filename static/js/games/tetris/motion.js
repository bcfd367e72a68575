// A placement on screen: the piece travels to its place, then it glints, full rows flash and the stack shifts.

import { drawBlocks, drawRows, faded, fillBox } from "./blocks.js";
import { boundsOf, cellsAt, shifted, WIDTH } from "./field.js";
import { COLOURS, WHITE } from "./palette.js";

/** @import { Pen } from "./blocks.js" */
/** @import { Cell, Placed, Tables, View } from "./shapes" */

// A row of falling passes this much quicker than a step sideways or a turn, which are what there is to see.
const FALL_WEIGHT = 0.16;

/**
 * @param {View} before
 * @param {Placed} placed
 * @param {Tables} tables
 * @param {number} share of the journey, from 0 to below 1
 * @returns {Cell[]}
 */
export function cellsOnTheWay(before, { piece, cells, path }, tables, share) {
  if (!path) return shifted(cells, 0, Math.max(before.height - boundsOf(cells).bottom, 0) * (1 - share ** 2));
  /** @type {number[]} how long each pose is shown */
  const weights = path.map(([rotation, x], index) => {
    const next = path[index + 1];
    const falls = [path[index - 1], next].every((pose) => pose?.[0] === rotation && pose[1] === x);
    return falls || !next ? FALL_WEIGHT : 1;
  });
  let left = share * weights.reduce((sum, weight) => sum + weight);
  const reached = weights.findIndex((weight) => {
    left -= weight;
    return left < 0;
  });
  return cellsAt(tables, piece, path.at(reached) ?? path[0]);
}

/**
 * The stack after a placement, on its way from how it stood when the piece locked.
 * @param {Pen} pen
 * @param {string[]} rows
 * @param {Placed} placed
 * @param {number} share of the landing, from 0 to below 1
 */
export function drawLanding(pen, rows, { piece, cells, cleared, risen = 0, plunge = 0 }, share) {
  const closed = Math.max((share - 0.45) / 0.55, 0) ** 2;
  const sunk = risen * (1 - share) ** 3;
  /** @param {number} y */
  const clearedBelow = (y) => cleared.reduce((count, row) => count + Number(row <= y + count), 0);

  const { left, right, bottom } = boundsOf(cells);
  for (let x = left; x < right && plunge > 1; x++) {
    const trail = pen.context.createLinearGradient(0, -bottom, 0, -bottom - plunge);
    trail.addColorStop(0, `${COLOURS[piece]}55`);
    trail.addColorStop(1, `${COLOURS[piece]}00`);
    const top = Math.max(...cells.filter((cell) => cell[0] === x).map(([, y]) => y));
    faded(pen, (1 - share) ** 2, () => fillBox(pen, trail, [x, top, 1, plunge]));
  }
  drawRows(pen, rows, (y) => clearedBelow(y) * (1 - closed) - sunk);
  for (const y of cleared) {
    const width = WIDTH * (1 - closed);
    faded(pen, 1 - share ** 2, () => fillBox(pen, WHITE, [(WIDTH - width) / 2, y + 0.035, width, 0.93], 0.15));
  }
  if (cleared.length > 0) return;
  const locked = shifted(cells, 0, risen - sunk);
  drawBlocks(pen, locked, piece);
  faded(pen, 0.6 * (1 - share), () => {
    for (const [x, y] of locked) fillBox(pen, WHITE, [x + 0.035, y + 0.035, 0.93, 0.93], 0.15);
  });
}
