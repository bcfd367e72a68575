// What an agent saw or planned, drawn over any board of square cells.

/** @import { Marks } from "../games/game" */

/**
 * @typedef {object} Cells a canvas whose unit is one cell
 * @property {CanvasRenderingContext2D} context
 * @property {(cell: number) => { x: number, y: number }} centreOf
 */

/** They show on a light board and on a dark one. */
export const OVERLAY_COLOURS = ["#2f7de1", "#d6479b", "#e08a00", "#8a63e8", "#0fa3a3"];

const BACK_TO_FRONT = ["heat", "area", "path", "cells"];
const LONG_PATH = 60;

/**
 * @param {Cells} grid
 * @param {readonly number[]} cells
 */
export function areaOf({ centreOf }, cells) {
  const area = new Path2D();
  for (const { x, y } of cells.map(centreOf)) area.rect(x - 0.5, y - 0.5, 1, 1);
  return area;
}

/**
 * A line with arrowheads along it. A step round the edge of the board leaves by one side and enters by the other.
 * @param {Cells} grid
 * @param {number[]} cells
 */
function routeOf({ centreOf }, cells) {
  const route = new Path2D();
  const points = cells.map(centreOf);
  points.slice(1).forEach((to, index) => {
    const from = points[index];
    const [across, down] = [to.x - from.x, to.y - from.y].map((gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap));
    route.moveTo(from.x, from.y);
    route.lineTo(from.x + across / 2, from.y + down / 2);
    route.moveTo(to.x - across / 2, to.y - down / 2);
    route.lineTo(to.x, to.y);
    if (index % 4 !== 3 && index !== points.length - 2) return;
    const tip = { x: to.x - 0.3 * across, y: to.y - 0.3 * down };
    route.moveTo(tip.x - 0.17 * (across + down), tip.y - 0.17 * (down - across));
    route.lineTo(tip.x, tip.y);
    route.lineTo(tip.x - 0.17 * (across - down), tip.y - 0.17 * (down + across));
  });
  return route;
}

/**
 * @param {Cells} grid
 * @param {Marks["overlays"]} overlays
 * @param {string[]} [kinds] those to draw, so that a game can put some under its pieces and some over them
 */
export function drawOverlays(grid, overlays, kinds = BACK_TO_FRONT) {
  const { context, centreOf } = grid;
  for (const { kind, cells, values, colour } of kinds.flatMap((each) => overlays.filter(({ kind }) => kind === each))) {
    context.save();
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineCap: "round", lineJoin: "round" });
    if (kind === "heat") {
      cells.forEach((cell, index) => {
        context.globalAlpha = 0.95 * values[index];
        context.fill(areaOf(grid, [cell]));
      });
    } else if (kind === "area") {
      context.globalAlpha = 0.2;
      context.fill(areaOf(grid, cells));
    } else if (kind === "path") {
      Object.assign(context, cells.length > LONG_PATH ? { lineWidth: 0.07, globalAlpha: 0.7 } : { lineWidth: 0.13 });
      context.stroke(routeOf(grid, cells));
    } else {
      context.lineWidth = 0.09;
      for (const { x, y } of cells.map(centreOf)) context.strokeRect(x - 0.43, y - 0.43, 0.86, 0.86);
    }
    context.restore();
  }
}
