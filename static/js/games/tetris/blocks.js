// Drawing in cells. The origin is the field's bottom left corner, so the cell (x, y) has its top at -y - 1.

import { EMPTY } from "./field.js";
import { COLOURS } from "./palette.js";

/** @import { Palette } from "./palette.js" */
/** @import { Cell } from "./shapes" */

/** @typedef {{ context: CanvasRenderingContext2D, cell: number, palette: Palette }} Pen `cell` is in CSS pixels */

const SMALLEST_DETAILED_CELL = 9;
const FONT = getComputedStyle(document.documentElement).getPropertyValue("--font");

/** @param {Pen} pen */
export const isDetailed = ({ cell }) => cell >= SMALLEST_DETAILED_CELL;

/**
 * @param {Pen} pen
 * @param {string | CanvasGradient} colour
 * @param {[x: number, y: number, width: number, height: number]} box from its bottom left corner
 * @param {number | number[]} [radius]
 */
export function fillBox({ context }, colour, [x, y, width, height], radius = 0) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(x, -y - height, width, height, radius);
  context.fill();
}

/**
 * @param {Pen} pen
 * @param {number} opacity
 * @param {() => void} draw
 */
export function faded({ context }, opacity, draw) {
  context.save();
  context.globalAlpha *= opacity;
  draw();
  context.restore();
}

/**
 * @param {Pen} pen
 * @param {Cell[]} cells
 * @param {string} mark a piece's letter, or that of garbage
 */
export function drawBlocks(pen, cells, mark) {
  for (const [x, y] of cells) {
    fillBox(pen, COLOURS[mark], [x + 0.035, y + 0.035, 0.93, 0.93], isDetailed(pen) ? 0.15 : 0);
    if (!isDetailed(pen)) continue;
    fillBox(pen, "#00000033", [x + 0.035, y + 0.035, 0.93, 0.13], [0, 0, 0.15, 0.15]);
    fillBox(pen, "#ffffff2b", [x + 0.17, y + 0.28, 0.66, 0.56], 0.08);
  }
}

/**
 * @param {Pen} pen
 * @param {string[]} rows
 * @param {(y: number) => number} liftOf how far a row is from its place
 */
export function drawRows(pen, rows, liftOf) {
  rows.forEach((row, y) => {
    [...row].forEach((mark, x) => {
      if (mark !== EMPTY) drawBlocks(pen, [[x, y + liftOf(y)]], mark);
    });
  });
}

/**
 * A piece as one tinted shape with a line just inside its edge.
 * @param {Pen} pen
 * @param {Cell[]} cells
 * @param {{ colour: string, tint: number, line: number, dashed?: boolean }} style
 */
export function drawOutline(pen, cells, { colour, tint, line, dashed }) {
  const { context } = pen;
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => cells.some((cell) => cell[0] === x && cell[1] === y);
  const [body, edge] = [new Path2D(), new Path2D()];
  for (const [x, y] of cells) {
    body.rect(x, -y - 1, 1, 1);
    if (!has(x - 1, y)) edge.rect(x, -y - 1, 0, 1);
    if (!has(x + 1, y)) edge.rect(x + 1, -y - 1, 0, 1);
    if (!has(x, y - 1)) edge.rect(x, -y, 1, 0);
    if (!has(x, y + 1)) edge.rect(x, -y - 1, 1, 0);
  }
  context.save();
  context.clip(body);
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 2 * line, lineJoin: "round" });
  if (dashed) context.setLineDash([0.3, 0.4, 0.6, 0.4, 0.3, 0]);
  context.stroke(edge);
  context.globalAlpha *= tint;
  context.fill(body);
  context.restore();
}

/**
 * Centred text, left out where the board is too small to read it.
 * @param {Pen} pen
 * @param {string} text
 * @param {{ x: number, y: number, size: number, colour: string, edge?: string }} style
 */
export function drawText(pen, text, { x, y, size, colour, edge }) {
  const { context, cell } = pen;
  if (!isDetailed(pen)) return;
  context.save();
  // Browsers round a font's size before scaling it, so text is drawn in pixels.
  context.translate(x, -y);
  context.scale(1 / cell, 1 / cell);
  Object.assign(context, { font: `700 ${size * cell}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { fillStyle: colour, strokeStyle: edge, lineWidth: size * cell * 0.3, lineJoin: "round" });
  if (edge) context.strokeText(text, 0, 0);
  context.fillText(text, 0, 0);
  context.restore();
}
