import { centreOf, placed, SIDE, SLIDER, TILE } from "./grid.js";
import { drawText, traceCell } from "./tiles.js";

/** @import { Marks } from "../game" */
/** @import { Pen } from "./tiles.js" */

/** @typedef {Marks["candidates"][number]} Mark */

const ARROW_START = 0.05;

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y in CSS pixels
 */
function drawPlayedTag({ context, size, palette }, x, y) {
  const height = Math.max(size * 0.027, 10);
  context.beginPath();
  context.roundRect(x - height * 2.2, y - height * 0.8, height * 4.4, height * 1.6, height);
  context.fillStyle = palette.arrow;
  context.fill();
  drawText(context, "played", { x, y: y - height * 0.06, height, colour: palette.arrowEdge });
}

/**
 * Arrows run out from the centre along the gutters, where they hide no digits. Better is longer; chosen is solid.
 * @param {Pen} pen
 * @param {Mark} mark
 */
function drawArrow(pen, { action, merit, chosen, playedInstead }) {
  const { context, size, palette } = pen;
  const angle = (action * Math.PI) / 2;
  const tip = 0.255 + 0.235 * merit;
  const [shaft, head] = chosen ? [0.014, 0.048] : [0.008, 0.032];
  const neck = tip - head * 1.45;
  const side = [
    [shaft, ARROW_START],
    [shaft, neck],
    [head, neck],
  ];
  const outline = [...side, [0, tip], ...side.map(([x, y]) => [-x, y]).reverse()];

  context.save();
  context.translate(size / 2, size / 2);
  context.rotate(angle);
  context.beginPath();
  for (const [x, y] of outline) context.lineTo(x * size, -y * size);
  context.closePath();
  context.lineJoin = "round";
  context.lineWidth = size * (chosen ? 0.012 : 0.007);
  context.globalAlpha = chosen ? 1 : 0.8;
  context.strokeStyle = chosen ? palette.arrowEdge : palette.arrow;
  context.fillStyle = chosen ? palette.arrow : palette.arrowEdge;
  context.stroke();
  context.fill();
  context.restore();

  const middle = tip / 2;
  if (playedInstead)
    drawPlayedTag(pen, size * (0.5 + middle * Math.sin(angle)), size * (0.5 - middle * Math.cos(angle)));
}

/**
 * An empty cell has a spot for its 2 and one for its 4. Better is hotter and larger; chosen is ringed.
 * @param {Pen} pen
 * @param {Mark} mark
 */
function drawHeat(pen, { action, merit, chosen, playedInstead }) {
  const { context, size, palette } = pen;
  const { cell, four } = placed(action);
  const side = TILE * size;
  const offset = side * (four ? 0.2 : -0.2);
  const [x, y] = [centreOf(cell).x * size + offset, centreOf(cell).y * size + offset];
  context.beginPath();
  context.arc(x, y, side * (0.13 + 0.13 * merit), 0, 2 * Math.PI);
  context.fillStyle = palette.heat;
  context.globalAlpha = 0.15 + 0.7 * merit;
  context.fill();
  context.globalAlpha = 1;
  if (chosen) {
    context.lineWidth = size * 0.008;
    context.strokeStyle = palette.arrow;
    context.stroke();
  }
  drawText(context, four ? "4" : "2", { x, y, height: side * (0.16 + 0.1 * merit), colour: palette.arrow });
  if (playedInstead) drawPlayedTag(pen, x, y + side * (four ? 0.26 : -0.26));
}

/**
 * @param {Pen} pen
 * @param {Marks} marks
 */
export function drawMarks(pen, { player, candidates }) {
  const draw = player === SLIDER ? drawArrow : drawHeat;
  // A tag may overhang its neighbour, so it goes on last.
  for (const mark of candidates.toSorted((a, b) => Number(a.playedInstead) - Number(b.playedInstead))) draw(pen, mark);
}

/**
 * Rings the lit cells and shades the rest.
 * @param {Pen} pen
 * @param {number[]} lit
 */
export function drawSpotlight(pen, lit) {
  const { context, size, palette } = pen;
  context.lineWidth = Math.max(size * 0.007, 1.5);
  context.strokeStyle = palette.arrow;
  context.fillStyle = palette.shade;
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    traceCell(pen, cell);
    if (lit.includes(cell)) context.stroke();
    else context.fill();
  }
}
