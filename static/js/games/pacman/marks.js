// What the inspector and a person's own steering add to the board.

import { arrowStyle, drawArrow, drawMoves } from "../../shell/arrows.js";
import { WAYS } from "../../shell/grid.js";
import { INK, line, posed, write } from "../../shell/pen.js";
import { CAST } from "./cast.js";
import { drawGhost } from "./figures.js";
import { PACMAN, STOP } from "./maze.js";

/** @import { Beyond } from "../../shell/arrows.js" */
/** @import { Point } from "../../shell/grid.js" */
/** @import { Marks } from "../game" */
/** @import { Pen, View } from "./shapes" */

const RING = "M.55 0A.55 .55 0 1 0 -.55 0A.55 .55 0 1 0 .55 0M0 -.55v-.2M0 .55v.2M-.55 0h-.2M.55 0h.2";
// An actor may be larger than a cell.
const CLEARANCE = 0.2;

/**
 * @param {Point} actor
 * @returns {Beyond}
 */
const around =
  ({ x, y }) =>
  (direction, distance) => ({
    x: x + WAYS[direction].x * (distance + CLEARANCE),
    y: y + WAYS[direction].y * (distance + CLEARANCE),
  });

/**
 * A broken line from each ghost to its likeness on the cell that it is heading for. A target beyond the board is
 * shown at the edge.
 * @param {Pen} pen
 * @param {View} view
 * @param {(Point | undefined)[]} points where the ghosts are
 */
export function drawTargets(pen, { ghosts }, points) {
  const { width, height } = pen.view;
  ghosts.forEach((ghost, number) => {
    const [from, { colour }] = [points[number], CAST[number]];
    if (!ghost?.target || !from) return;
    const [x, y] = [
      Math.min(Math.max(ghost.target.x, 0), width - 1),
      Math.min(Math.max(ghost.target.y, 0), height - 1),
    ];
    pen.context.setLineDash([0.2, 0.3]);
    line(pen, colour, 0.11, `M${from.x} ${from.y}L${x + 0.5} ${y + 0.5}`);
    pen.context.setLineDash([]);
    // Rings of different sizes all show when they share a cell.
    posed(pen, { x: x + 0.5, y: y + 0.5, scale: 1.45 - 0.12 * number }, () => {
      line(pen, pen.palette.floor, 0.2, RING);
      line(pen, colour, 0.1, RING);
      posed(pen, { x: 0, y: 0, scale: 0.55, alpha: 0.85 }, () => drawGhost(pen, number, { heading: null, sway: 0 }));
    });
  });
}

/**
 * @param {Pen} pen
 * @param {Marks} marks
 * @param {Point} actor
 */
export function drawMarks(pen, marks, actor) {
  drawMoves(pen, around(actor), { ...marks, candidates: marks.candidates.filter(({ action }) => action !== STOP) });
  const stop = marks.candidates.find(({ action }) => action === STOP);
  if (!stop?.chosen && !(stop?.playedInstead && !marks.hint)) return;
  const { fill, edge } = arrowStyle(pen, stop, marks.hint);
  const corner = { x: actor.x + 0.6 + 18 / pen.pixels, y: actor.y - 0.5 - 8 / pen.pixels };
  write(pen, stop.chosen ? "stop" : "played stop", { ...corner, size: 12, colour: edge, plate: fill });
}

/**
 * The turn that is waiting for an opening, and a label on a ghost that is the visitor's.
 * @param {Pen} pen
 * @param {View} view
 * @param {Point} actor
 */
export function drawOwn(pen, { own, pacman, ghosts, over }, actor) {
  if (!own || over) return;
  const { arrow, arrowEdge, gold } = pen.palette;
  const heading = (own.player === PACMAN ? pacman : ghosts[0])?.heading;
  if (own.player !== PACMAN) {
    const isBelow = own.wish === 0 && heading !== 0;
    const y = actor.y + (isBelow ? 1 : -1) * (1.1 + 9 / pen.pixels);
    write(pen, "You", { x: actor.x, y, size: 13, colour: INK, plate: gold });
  }
  if (own.wish === null || own.wish === heading) return;
  drawArrow(pen, around(actor), { direction: own.wish, size: 0.6, fill: arrow, edge: arrowEdge });
}
