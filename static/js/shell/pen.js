// Strokes that any board of square cells is drawn with.

/** @import { Point } from "./grid.js" */

/**
 * @typedef {object} Pen a canvas whose unit is one cell, with its origin at the field's top left
 * @property {CanvasRenderingContext2D} context
 * @property {{ width: number, height: number }} view in cells
 * @property {number} pixels in a cell
 * @property {number} rim its width in cells
 * @property {{ left: number, right: number, y: number, unit: number }} strip the banner; `unit` is its height
 * @property {(cell: number) => Point} centreOf
 */

export const INK = "#22252c";
export const WHITE = "#ffffff";

const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';
const SMALLEST_TEXT_PX = 8;

/**
 * Draws with the origin moved to a point, and leaves the canvas as it was.
 * @param {Pen} pen
 * @param {Point & { turns?: number, scale?: number, alpha?: number }} pose `turns` are quarter turns clockwise
 * @param {() => void} draw
 */
export function posed({ context }, { x, y, turns = 0, scale = 1, alpha = 1 }, draw) {
  context.save();
  context.translate(x, y);
  context.rotate((turns * Math.PI) / 2);
  context.scale(scale, scale);
  context.globalAlpha *= alpha;
  draw();
  context.restore();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {[x: number, y: number, across: number, down?: number]} shape its centre and radii
 */
export function oval({ context }, colour, [x, y, across, down = across]) {
  context.fillStyle = colour;
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  context.fill();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {[left: number, top: number, width: number, height: number]} sides
 * @param {number} radius
 */
export function box({ context }, colour, sides, radius) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(...sides, radius);
  context.fill();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} width
 * @param {Path2D | string} path
 */
export function line({ context }, colour, width, path) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.stroke(typeof path === "string" ? new Path2D(path) : path);
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {Point & { size: number, colour: string, align?: CanvasTextAlign, plate?: string }} style `size` is in pixels.
 *   Text on a plate is kept within the rim.
 */
export function write(pen, text, { x, y, size, colour, align = "center", plate }) {
  const { context, pixels, view, rim } = pen;
  Object.assign(context, { font: `700 ${size}px ${FONT}`, textAlign: align, textBaseline: "middle" });
  const half = { x: context.measureText(text).width / 2 + 0.4 * size, y: 0.7 * size };
  /** @type {(value: number, halfPx: number, side: number) => number} */
  function inside(value, halfPx, side) {
    const margin = halfPx / pixels - rim;
    return plate ? Math.min(Math.max(value, margin), side - margin) : value;
  }
  posed(pen, { x: inside(x, half.x, view.width), y: inside(y, half.y, view.height), scale: 1 / pixels }, () => {
    if (plate) box(pen, plate, [-half.x, -half.y, 2 * half.x, 2 * half.y], half.y);
    context.fillStyle = colour;
    context.fillText(text, 0, 0.06 * size);
  });
}

/**
 * Words on the banner, unless it is too small for them.
 * @param {Pen} pen
 * @param {string} text
 * @param {{ x: number, align: CanvasTextAlign, colour: string }} style
 */
export function caption(pen, text, style) {
  const size = 0.46 * pen.strip.unit * pen.pixels;
  if (size >= SMALLEST_TEXT_PX) write(pen, text, { ...style, y: pen.strip.y, size });
}
/**
 * Rays that fly out from a point.
 * @param {Pen} pen
 * @param {Point} point
 * @param {string} colour
 * @param {number} progress from 0 to 1
 */
export function drawBurst(pen, point, colour, progress) {
  const reach = 0.5 + 0.7 * Math.sqrt(progress);
  for (let ray = 0; ray < 8; ray++) {
    const pose = { ...point, turns: ray / 2 + 0.25, alpha: 1 - progress ** 3 };
    posed(pen, pose, () => line(pen, colour, 0.11, `M0 ${reach}v${0.3 * (1 - progress)}`));
  }
}
