// Everything around the stack: the well, the hold, the previews, the counters and the garbage meter.

import { drawBlocks, drawText, faded, fillBox, isDetailed } from "./blocks.js";
import { boundsOf, shifted, UNPAINTED, WIDTH } from "./field.js";
import { GAP, layoutOf, RIM, SIDE } from "./geometry.js";
import { DANGER } from "./palette.js";

/** @import { Pen } from "./blocks.js" */
/** @import { ModernView, Tables, View } from "./shapes" */

const PREVIEWS = 5;
const SLOT = 2.1;
const PREVIEW_SCALE = 0.56;
const CORNER = 0.4;
const EDGE = 0.06;
const DANGER_ROWS = 4;
const LEFT = -RIM - GAP - SIDE;
const RIGHT = WIDTH + RIM + GAP;

/**
 * @param {Pen} pen
 * @param {[x: number, y: number, width: number, height: number]} box
 */
function drawRecess(pen, [x, y, width, height]) {
  fillBox(pen, pen.palette.edge, [x, y, width, height], CORNER + EDGE);
  fillBox(pen, pen.palette.well, [x + EDGE, y + EDGE, width - 2 * EDGE, height - 2 * EDGE], CORNER);
}

/**
 * The sky is the part above the field, where a piece appears. Its edge turns red as the stack nears it.
 * @param {Pen} pen
 * @param {View} view
 */
export function drawWell(pen, view) {
  const { palette, cell } = pen;
  const { height, floor } = layoutOf(view);
  const across = WIDTH + 2 * RIM;
  drawRecess(pen, [-RIM, -RIM, across, height]);
  const sky = floor - view.height - EDGE;
  fillBox(pen, palette.sky, [EDGE - RIM, view.height, across - 2 * EDGE, sky], [CORNER, CORNER, 0, 0]);
  if (isDetailed(pen)) {
    for (let x = 1; x < WIDTH; x++) fillBox(pen, palette.grid, [x - 0.5 / cell, 0, 1 / cell, view.height]);
    for (let y = 1; y < view.height; y++) fillBox(pen, palette.grid, [0, y - 0.5 / cell, WIDTH, 1 / cell]);
  }
  if (view.modern && view.rows.length + view.pending > view.height - DANGER_ROWS) {
    fillBox(pen, DANGER, [-RIM, view.height - 0.05, across, 0.1]);
  }
}

/**
 * A titled box of pieces, one under another.
 * @param {Pen} pen
 * @param {Tables} tables
 * @param {{ title: string, x: number, top: number, slots: number, pieces: string, spent?: boolean }} tray
 */
function drawTray(pen, tables, { title, x, top, slots, pieces, spent }) {
  const { context, palette } = pen;
  const height = slots * SLOT + 0.3;
  drawText(pen, title, { x: x + SIDE / 2, y: top + 0.55, size: 0.55, colour: palette.label });
  drawRecess(pen, [x, top - height, SIDE, height]);
  [...pieces].forEach((piece, slot) => {
    const [cells] = tables.pieces[piece].cells;
    const { left, right, bottom, top: upper } = boundsOf(cells);
    faded(pen, spent ? 0.55 : 1, () => {
      context.translate(x + SIDE / 2, -(top - 0.15 - (slot + 0.5) * SLOT));
      context.scale(PREVIEW_SCALE, PREVIEW_SCALE);
      drawBlocks(pen, shifted(cells, -(left + right) / 2, -(bottom + upper) / 2), spent ? UNPAINTED : piece);
    });
  });
}

/**
 * @param {Pen} pen
 * @param {string} title
 * @param {number} value
 * @param {number} y
 */
function drawCounter(pen, title, value, y, colour = pen.palette.figure) {
  const x = LEFT + SIDE / 2;
  const digits = String(value);
  drawText(pen, title, { x, y: y + 1, size: 0.55, colour: pen.palette.label });
  drawText(pen, digits, { x, y, size: Math.min(1.15, 4.4 / digits.length), colour });
}

/**
 * @param {Pen} pen
 * @param {ModernView} view
 * @param {Tables} tables
 */
export function drawSides(pen, view, tables) {
  const { height: top, hold, queue, falling, goal, lines, pending } = view;
  drawTray(pen, tables, { title: "Hold", x: LEFT, top, slots: 1, pieces: hold, spent: falling?.swapped });
  drawTray(pen, tables, { title: "Next", x: RIGHT, top, slots: PREVIEWS, pieces: queue.slice(1) });
  if (view.lines_per_level > 0) drawCounter(pen, "Level", view.level, 6.6);
  drawCounter(pen, "Lines", lines, goal === null ? 1 : 3.8);
  if (goal !== null) drawCounter(pen, "To go", Math.max(goal - lines, 0), 1);
  if (pending > 0) drawCounter(pen, "Garbage", pending, 9.4, DANGER);
  for (let y = 0; y < Math.min(pending, top); y++) fillBox(pen, DANGER, [-RIM - GAP + 0.06, y + 0.05, 0.33, 0.9], 0.1);
}
