// Brick walls for any maze.

import { WAYS } from "../../shell/grid.js";
import { box, line } from "../../shell/pen.js";
import { cellsWith, DOOR, setbackOf, sizeOf, WALL } from "./maze.js";

/** @import { Pen, View } from "./shapes" */

// In cells.
const ROUNDNESS = 0.42;
const RISE = 0.16;
const EDGE = 0.06;
const OVERHANG = 3;
const SMALLEST_BRICK_PX = 7;

/**
 * Whether there is wall at a place. The edge cells run on past the board, as far as its rim can show.
 * @param {string[]} rows
 * @returns {(x: number, y: number) => boolean}
 */
function wallFinder(rows) {
  const [width, height] = [rows[0].length, rows.length];
  /** @type {(value: number, side: number) => number} */
  const clamp = (value, side) => Math.min(Math.max(value, 0), side - 1);
  return (x, y) =>
    Math.max(Math.abs(x - clamp(x, width)), Math.abs(y - clamp(y, height))) <= OVERHANG &&
    rows[clamp(y, height)][clamp(x, width)] === WALL;
}

/**
 * Walks round a wall, clockwise with one hand on it, from one open side of one of its cells.
 * @param {(x: number, y: number) => boolean} isWall
 * @param {{ x: number, y: number, side: number }} first
 * @param {Set<string>} passed sides walked along, which this adds to
 * @param {number} setback
 * @returns {{ x: number, y: number }[]} the corners
 */
function cornersFrom(isWall, { x, y, side }, passed, setback) {
  const corners = [];
  while (!passed.has(`${x} ${y} ${side}`)) {
    passed.add(`${x} ${y} ${side}`);
    const [out, on] = [WAYS[side], WAYS[(side + 1) % 4]];
    const bend = !isWall(x + on.x, y + on.y) ? 1 : isWall(x + on.x + out.x, y + on.y + out.y) ? -1 : 0;
    const [across, along] = [0.5 - setback, 0.5 - bend * setback];
    if (bend) corners.push({ x: x + 0.5 + across * out.x + along * on.x, y: y + 0.5 + across * out.y + along * on.y });
    if (bend < 1) [x, y] = [x + on.x - bend * out.x, y + on.y - bend * out.y];
    side = (side + bend + 4) % 4;
  }
  return corners;
}

/** @param {string[]} rows */
function outlineOf(rows) {
  const [isWall, passed, outline] = [wallFinder(rows), new Set(), new Path2D()];
  const setback = setbackOf(sizeOf({ rows }));
  for (let y = -OVERHANG; y < rows.length + OVERHANG; y++) {
    for (let x = -OVERHANG; x < rows[0].length + OVERHANG; x++) {
      const sides = [...WAYS.keys()].filter((side) => isWall(x, y) && !isWall(x + WAYS[side].x, y + WAYS[side].y));
      for (const corners of sides.map((side) => cornersFrom(isWall, { x, y, side }, passed, setback))) {
        corners.forEach((corner, index) => {
          const [last, next] = [corners.at(index - 1) ?? corner, corners[(index + 1) % corners.length]];
          const room = Math.min(...[last, next].map(({ x, y }) => Math.hypot(x - corner.x, y - corner.y)));
          if (index === 0) outline.moveTo((last.x + corner.x) / 2, (last.y + corner.y) / 2);
          outline.arcTo(corner.x, corner.y, next.x, next.y, Math.min(ROUNDNESS, room / 2));
        });
        outline.closePath();
      }
    }
  }
  return outline;
}

/**
 * Courses of brick, with the same scattering of paler ones on every board.
 * @param {Pen} pen
 * @param {string} colour
 */
function drawBricks({ context, view }, colour) {
  context.fillStyle = colour;
  for (let course = -2 * OVERHANG; course < 2 * (view.height + OVERHANG); course++) {
    for (let brick = -OVERHANG; brick < view.width + OVERHANG; brick++) {
      context.globalAlpha = 0.35 + 0.65 * (Math.abs(Math.sin(course * 12.9 + brick * 78.2) * 437) % 1) ** 2;
      context.beginPath();
      context.roundRect(brick + (course & 1) / 2 + 0.05, course / 2 + 0.05, 0.9, 0.4, 0.08);
      context.fill();
    }
  }
}

/**
 * The gate of the ghosts' house, which stands open in the classroom.
 * @param {Pen} pen
 * @param {View} view
 */
function drawDoors(pen, view) {
  const isWall = wallFinder(view.rows);
  for (const { x, y } of cellsWith(view, DOOR).map(pen.centreOf)) {
    const isUpright = isWall(x - 0.5, y - 1.5) || isWall(x - 0.5, y + 0.5);
    pen.context.save();
    pen.context.translate(x, y);
    pen.context.rotate(isUpright ? Math.PI / 2 : 0);
    pen.context.globalAlpha = view.arcade ? 1 : 0.45;
    line(pen, pen.palette.dot, 0.09, "M-.75 0H.75M-.333 -.2V.2M0 -.2V.2M.333 -.2V.2");
    pen.context.restore();
  }
}

/**
 * The board within its rim, which everything is cut to.
 * @param {Pen} pen
 */
export function boardShape({ view: { width, height }, rim }) {
  const shape = new Path2D();
  shape.roundRect(-rim, -rim, width + 2 * rim, height + 2 * rim, 1.6 * rim);
  return shape;
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawMasonry(pen, view) {
  const { context, palette, rim } = pen;
  const [outline, colours] = [outlineOf(view.rows), palette.walls[(view.level - 1) % palette.walls.length]];
  context.clip(boardShape(pen));
  box(pen, palette.floor, [-rim, -rim, pen.view.width + 2 * rim, pen.view.height + 2 * rim], 0);
  drawDoors(pen, view);
  context.translate(0, RISE / 2);
  context.fillStyle = colours.side;
  context.fill(outline);
  line(pen, colours.side, EDGE, outline);
  context.translate(0, -RISE);
  context.fillStyle = colours.top;
  context.fill(outline);
  context.save();
  context.clip(outline);
  if (pen.pixels >= SMALLEST_BRICK_PX) drawBricks(pen, colours.brick);
  context.restore();
  line(pen, colours.edge, EDGE, outline);
}

/** Draws the floor and the walls from a picture, which is made afresh only when it would differ. */
export function createMasonry() {
  const picture = document.createElement("canvas");
  let madeFor = "";
  /** @type {(pen: Pen, view: View) => void} */
  return (pen, view) => {
    const { context, palette } = pen;
    const { width, height } = context.canvas;
    const wanted = [
      view.rows.join("/").replace(/[^%/-]/g, " "),
      view.arcade,
      view.level,
      palette.floor,
      width,
      height,
    ].join();
    if (wanted !== madeFor) {
      madeFor = wanted;
      const own = /** @type {CanvasRenderingContext2D} */ (Object.assign(picture, { width, height }).getContext("2d"));
      own.setTransform(context.getTransform());
      drawMasonry({ ...pen, context: own }, view);
    }
    context.save();
    context.resetTransform();
    context.drawImage(picture, 0, 0);
    context.restore();
  };
}
