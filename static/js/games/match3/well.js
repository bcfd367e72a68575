// The backdrop, and the level's shape on it.

import { WAYS } from "../../shell/grid.js";
import { areaOf } from "../../shell/overlays.js";
import { line, posed } from "../../shell/pen.js";
import { movableOf, SIDE } from "./grid.js";

/** @import { Pen } from "../../shell/pen.js" */
/** @import { Surface } from "../game" */
/** @import { Palette } from "./palette.js" */
/** @import { View } from "./shapes" */

const ROUNDING = 0.2;
const RIM = 0.2;

/**
 * The border of the movable cells, with every corner rounded. It is walked with a hand on the wall: each step runs
 * clockwise along one side of a cell, then turns in, goes straight on, or turns out.
 * @param {View} view
 */
export function outlineOf(view) {
  const movable = movableOf(view);
  /** @type {(x: number, y: number) => boolean} */
  const isOpen = (x, y) => x >= 0 && x < SIDE && movable.includes(y * SIDE + x);
  const [outline, walked] = [new Path2D(), new Set()];
  for (const start of movable.flatMap((cell) => WAYS.map((_, side) => [cell % SIDE, Math.floor(cell / SIDE), side]))) {
    let [x, y, side] = start;
    if (isOpen(x + WAYS[side].x, y + WAYS[side].y) || walked.has(String(start))) continue;
    outline.moveTo(x + 0.5 + WAYS[side].x / 2, y + 0.5 + WAYS[side].y / 2);
    while (!walked.has(String([x, y, side]))) {
      walked.add(String([x, y, side]));
      const [out, on] = [WAYS[side], WAYS[(side + 1) % 4]];
      const corner = { x: x + 0.5 + (out.x + on.x) / 2, y: y + 0.5 + (out.y + on.y) / 2 };
      if (!isOpen(x + on.x, y + on.y)) side = (side + 1) % 4;
      else if (!isOpen(x + on.x + out.x, y + on.y + out.y)) [x, y] = [x + on.x, y + on.y];
      else [x, y, side] = [x + on.x + out.x, y + on.y + out.y, (side + 3) % 4];
      outline.arcTo(corner.x, corner.y, x + 0.5 + WAYS[side].x / 2, y + 0.5 + WAYS[side].y / 2, ROUNDING);
    }
    outline.closePath();
  }
  return outline;
}

/**
 * @param {Surface} surface
 * @param {Palette} palette
 */
export function drawSky({ context, width, height }, { sky }) {
  const wash = context.createLinearGradient(0, 0, 0.4 * width, height);
  for (const [stop, colour] of sky.entries()) wash.addColorStop(stop, colour);
  context.fillStyle = wash;
  context.beginPath();
  context.roundRect(0, 0, width, height, 0.04 * width);
  context.fill();
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {View} view
 * @param {Path2D} outline
 */
export function drawWell(pen, { rim, rimShadow, cells }, view, outline) {
  const { context } = pen;
  posed(pen, { x: 0, y: 0.06 }, () => line(pen, rimShadow, RIM, outline));
  line(pen, rim, RIM, outline);
  context.fillStyle = cells[0];
  context.fill(outline);
  context.save();
  context.clip(outline);
  context.fillStyle = cells[1];
  // With an odd number of cells to a row, every other cell makes a chequerboard.
  context.fill(
    areaOf(
      pen,
      movableOf(view).filter((cell) => cell % 2),
    ),
  );
  context.restore();
  line(pen, cells[0], 0.05, outline);
}
