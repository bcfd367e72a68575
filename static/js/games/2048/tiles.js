import { centreOf, SIDE, TILE } from "./grid.js";
import { LARGEST_EXPONENT } from "./palette.js";

/** @import { Palette } from "./palette.js" */

/**
 * @typedef {object} Pen
 * @property {CanvasRenderingContext2D} context
 * @property {number} size the board's width in CSS pixels
 * @property {Palette} palette
 */

/** @typedef {{ x: number, y: number, exponent: number, scale: number }} Sprite */

const CORNER = 0.11;
const LIP = 0.04;
const SUN = 11; // 2048 glows, and the dark tiles beyond it have a rim
const SMALL_BOARD_PX = 130;
// The height of a tile's digits by how many there are, as a share of the tile.
const DIGIT_HEIGHTS = [0.48, 0.46, 0.39, 0.31, 0.255, 0.215];
const FONT = getComputedStyle(document.body).fontFamily;

/**
 * Starts a path around a cell.
 * @param {Pen} pen
 * @param {number} cell
 */
export function traceCell({ context, size }, cell) {
  const { x, y } = centreOf(cell);
  context.beginPath();
  context.roundRect((x - TILE / 2) * size, (y - TILE / 2) * size, TILE * size, TILE * size, CORNER * TILE * size);
}

/**
 * Bold text centred on a point.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {{ x: number, y: number, height: number, colour: string }} look in CSS pixels
 */
export function drawText(context, text, { x, y, height, colour }) {
  context.font = `700 ${height}px ${FONT}`;
  context.textAlign = "center";
  context.fillStyle = colour;
  // Digits have no descenders, so the font's own middle would set them too high.
  context.fillText(text, x, y + height * 0.36);
}

/** @param {Pen} pen */
export function drawWell(pen) {
  const { context, size, palette } = pen;
  context.fillStyle = palette.board;
  context.beginPath();
  context.roundRect(0, 0, size, size, size * 0.04);
  context.fill();
  context.fillStyle = palette.hollow;
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    traceCell(pen, cell);
    context.fill();
  }
}

/**
 * @param {Pen} pen
 * @param {Sprite} sprite
 */
export function drawTile({ context, size, palette }, { x, y, exponent, scale }) {
  const [face, colour] = palette.tiles[Math.min(exponent, LARGEST_EXPONENT) - 1];
  const side = TILE * size;
  const small = size < SMALL_BOARD_PX;
  /**
   * @param {string} fill
   * @param {number} height
   */
  const slab = (fill, height) => {
    context.fillStyle = fill;
    context.beginPath();
    context.roundRect(-side / 2, -side / 2, side, height, CORNER * side);
    context.fill();
  };

  context.save();
  context.translate(x * size, y * size);
  context.scale(scale, scale);
  if (exponent === SUN && !small) {
    context.shadowColor = face;
    context.shadowBlur = side * 0.14 * devicePixelRatio;
  }
  slab(face, side);
  context.shadowColor = "transparent";
  slab("#0000002b", side);
  slab(face, side * (1 - LIP));
  if (exponent > SUN) {
    context.strokeStyle = `${colour}59`;
    context.lineWidth = side * 0.016;
    context.stroke();
  }

  // A thumbnail has room for three characters: 2048 becomes 2k.
  const text = small && exponent >= 10 ? `${2 ** (exponent - 10)}k` : String(2 ** exponent);
  const height = side * DIGIT_HEIGHTS[Math.min(text.length, DIGIT_HEIGHTS.length) - 1] * (small ? 1.32 : 1);
  drawText(context, text, { x: 0, y: (-side * LIP) / 2, height, colour });
  context.restore();
}
