// Each colour has a cut of its own. A gem is drawn once for each size, and stamped from then on.

import { BOMB, COLOUR_BOMB, COLOURS, COLUMN_CLEARER, colourOf, ROW_CLEARER, specialOf } from "./grid.js";
import { NIGHT, tint } from "./palette.js";

/** @import { Pen } from "../../shell/pen.js" */
/** @import { Sprite } from "./shapes" */

/** @typedef {CanvasRenderingContext2D} Context its unit is a cell, and its origin the gem's middle */

const TURN = 2 * Math.PI;
const TOWARDS_LIGHT = -0.36 * TURN;
const TABLE = 0.56;
const MOST_STAMPS = 300;

/**
 * Corners spread evenly round a circle, clockwise from the top.
 * @param {number} corners
 * @param {number[]} radii which take turns
 * @param {number} [lower]
 */
const ring = (corners, radii, lower = 0) =>
  Array.from({ length: corners }, (_, corner) => {
    const [angle, radius] = [(corner / corners) * TURN, radii[corner % radii.length]];
    return [radius * Math.sin(angle), lower - radius * Math.cos(angle)];
  });

/** @param {string} rightHalf corners from the top down, in hundredths of a cell */
function mirrored(rightHalf) {
  const right = rightHalf.split(" ").map((corner) => corner.split(",").map((length) => Number(length) / 100));
  return [...right, ...right.flatMap(([x, y]) => (x ? [[-x, y]] : [])).reverse()];
}

/** By colour: a heart, a square, a drop, a star, a triangle, a hexagon and a diamond. */
const CUTS = [
  mirrored("0,-21 13,-35 29,-35 41,-21 39,0 0,40"),
  mirrored("21,-34 34,-21 34,21 21,34"),
  mirrored("0,-43 21,-16 33,8 29,28 12,40"),
  ring(10, [0.45, 0.245], 0.035),
  mirrored("5,-37 42,26 37,34"),
  mirrored("20,-35 41,0 20,35"),
  mirrored("0,-43 35,0 0,43"),
];

/** @param {number[][]} corners */
const polygon = (corners) => new Path2D(`M${corners.join("L")}Z`);

/**
 * @param {Context} context
 * @param {string | CanvasGradient} fillStyle
 * @param {Path2D} path
 */
const fill = (context, fillStyle, path) => Object.assign(context, { fillStyle }).fill(path);

/**
 * @param {Context} context
 * @param {string} strokeStyle
 * @param {number} lineWidth
 * @param {Path2D} path
 */
const stroke = (context, strokeStyle, lineWidth, path) =>
  Object.assign(context, { strokeStyle, lineWidth, lineJoin: "round", lineCap: "round" }).stroke(path);

/** @param {number} radius */
const disc = (radius) => new Path2D(`M${radius} 0A${radius} ${radius} 0 1 1 ${radius} -0.001Z`);

/**
 * A flat table, ringed by facets that are as bright as they face the light.
 * @param {Context} context
 * @param {number} colour
 */
function drawCut(context, colour) {
  const outer = CUTS[colour - 1];
  const middle = outer.reduce((sum, [, y]) => sum + y, 0) / outer.length;
  const inner = outer.map(([x, y]) => [x * TABLE, y * TABLE + 0.3 * middle - 0.012]);
  stroke(context, tint(colour, -27), 0.05, polygon(outer));
  fill(context, tint(colour), polygon(outer));
  outer.forEach(([x, y], corner) => {
    const next = (corner + 1) % outer.length;
    const facing = Math.atan2(x - outer[next][0], outer[next][1] - y);
    const facet = polygon([[x, y], outer[next], inner[next], inner[corner]]);
    fill(context, tint(colour, 1 + 17 * Math.cos(facing - TOWARDS_LIGHT)), facet);
  });
  const sheen = context.createLinearGradient(-0.15, -0.22, 0.15, 0.22);
  sheen.addColorStop(0, tint(colour, 12));
  sheen.addColorStop(1, tint(colour, -2));
  fill(context, sheen, polygon(inner));
  stroke(context, "#ffffff59", 0.014, polygon(inner));
}

/**
 * An arrow through the gem, both ways along the line that it clears.
 * @param {Context} context
 * @param {number} colour
 */
function drawArrows(context, colour) {
  const half = [
    [0.26, -0.05],
    [0.26, -0.17],
    [0.47, 0],
    [0.26, 0.17],
    [0.26, 0.05],
  ];
  const arrows = polygon([...half, ...half.map(([x, y]) => [-x, -y])]);
  stroke(context, tint(colour, -34), 0.055, arrows);
  fill(context, "#ffffff", arrows);
}

/** @param {Context} context */
function drawColourBomb(context) {
  COLOURS.forEach((_, index) => {
    const wedge = new Path2D("M0 0");
    wedge.arc(0, 0, 0.41, (index / COLOURS.length) * TURN, ((index + 1) / COLOURS.length) * TURN);
    fill(context, tint([1, 6, 4, 2, 7, 3, 5][index]), wedge);
  });
  stroke(context, "#ffffff", 0.045, disc(0.42));
  fill(context, NIGHT, disc(0.24));
  fill(context, "#ffffff", polygon(ring(8, [0.21, 0.06])));
}

/**
 * @param {Context} context
 * @param {number} code
 */
function drawTile(context, code) {
  const [colour, special] = [colourOf(code), specialOf(code)];
  if (special === COLOUR_BOMB) return drawColourBomb(context);
  if (special === BOMB) {
    const spikes = polygon(ring(24, [0.49, 0.39]));
    fill(context, "#ffffff", spikes);
    fill(context, tint(colour, -36), disc(0.355));
    context.scale(0.72, 0.72);
  }
  drawCut(context, colour);
  if (special === COLUMN_CLEARER) context.rotate(TURN / 4);
  if (special === ROW_CLEARER || special === COLUMN_CLEARER) drawArrows(context, colour);
}

/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();

/**
 * @param {number} code
 * @param {number} side in device pixels
 */
function stampOf(code, side) {
  const known = stamps.get(`${code} ${side}`);
  if (known) return known;
  const stamp = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = /** @type {Context} */ (stamp.getContext("2d"));
  context.setTransform(side, 0, 0, side, side / 2, side / 2);
  drawTile(context, code);
  if (stamps.size >= MOST_STAMPS) stamps.clear();
  stamps.set(`${code} ${side}`, stamp);
  return stamp;
}

/**
 * @param {Pick<Pen, "context" | "pixels">} pen
 * @param {Sprite} sprite
 */
export function drawGem({ context, pixels }, { code, x, y, scale }) {
  if (code === 0 || scale <= 0) return;
  context.drawImage(stampOf(code, Math.ceil(pixels * devicePixelRatio)), x - scale / 2, y - scale / 2, scale, scale);
}
