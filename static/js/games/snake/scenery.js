import { areaOf } from "../../shell/overlays.js";
import { box, line, oval, posed, WHITE } from "../../shell/pen.js";
import { WARNING_MOVES } from "./grid.js";

/** @import { Pen } from "./shapes" */

const STAR = "M0 -.4L.12 -.14L.39 -.11L.19 .08L.24 .35L0 .22L-.24 .35L-.19 .08L-.39 -.11L-.12 -.14Z";

/**
 * The checked field in its rim, which is a broken line where a snake can pass through it.
 * @param {Pen} pen
 */
export function drawField(pen) {
  const { context, palette, view, rim } = pen;
  const { width, height, wraps } = view;
  if (wraps) {
    const fence = new Path2D();
    fence.roundRect(-rim / 2, -rim / 2, width + rim, height + rim, rim);
    context.setLineDash([rim / 8, rim]);
    line(pen, palette.rim, rim / 2.5, fence);
    context.setLineDash([]);
  } else box(pen, palette.rim, [-rim, -rim, width + 2 * rim, height + 2 * rim], 1.6 * rim);
  box(pen, palette.field, [0, 0, width, height], 0);
  context.fillStyle = palette.check;
  for (let y = 0; y < height; y++) {
    for (let x = 1 - (y % 2); x < width; x += 2) context.fillRect(x, y, 1, 1);
  }
}

/** @param {Pen} pen */
export function drawWalls(pen) {
  const { context, palette, view, centreOf } = pen;
  context.fillStyle = palette.wall;
  context.fill(areaOf(pen, view.walls));
  const stones = new Path2D();
  for (const { x, y } of view.walls.map(centreOf)) stones.roundRect(x - 0.41, y - 0.41, 0.82, 0.82, 0.14);
  context.fillStyle = palette.wallTop;
  context.fill(stones);
}

/**
 * Hatches the ring of a duel's board that is about to become wall, more strongly as the time nears.
 * @param {Pen} pen
 */
export function drawWarning(pen) {
  const { width, height, closing, over } = pen.view;
  if (!closing || closing.in > WARNING_MOVES || over) return;
  const hatching = new Path2D();
  for (let y = closing.ring; y < height - closing.ring; y++) {
    for (let x = closing.ring; x < width - closing.ring; x++) {
      if (Math.min(x, y, width - 1 - x, height - 1 - y) !== closing.ring) continue;
      hatching.addPath(new Path2D(`M${x + 0.1} ${y + 0.9}l.8 -.8m-.8 .35l.35 -.35m.1 .8l.35 -.35`));
    }
  }
  const nearness = 1 - Math.max(closing.in, 0) / WARNING_MOVES;
  posed(pen, { x: 0, y: 0, alpha: 0.2 + 0.6 * nearness }, () =>
    line(pen, pen.palette.danger, 0.05 + 0.08 * nearness, hatching),
  );
}

/**
 * @param {Pen} pen
 * @param {number} cell
 * @param {number} scale
 */
export function drawFruit(pen, cell, scale) {
  const { palette } = pen;
  posed(pen, { ...pen.centreOf(cell), scale }, () => {
    line(pen, "#7a4a22", 0.07, "M0 -.2Q0 -.36 -.07 -.43");
    for (const side of [-1, 1]) oval(pen, palette.fruit, [0.12 * side, 0.07, 0.28, 0.35]);
    posed(pen, { x: 0.17, y: -0.35, turns: -0.3 }, () => oval(pen, palette.leaf, [0, 0, 0.16, 0.08]));
    oval(pen, `${WHITE}99`, [-0.19, -0.06, 0.06, 0.1]);
  });
}

/**
 * A star in a ring that runs out with its time.
 * @param {Pen} pen
 * @param {number} cell
 * @param {number} scale
 * @param {number} share of its time that is left
 */
export function drawBonus(pen, cell, scale, share) {
  const { context, palette } = pen;
  posed(pen, { ...pen.centreOf(cell), scale }, () => {
    const [ring, star] = [new Path2D(), new Path2D(STAR)];
    ring.arc(0, 0, 0.66, -Math.PI / 2, 2 * Math.PI * (share - 0.25));
    oval(pen, `${palette.gold}38`, [0, 0, 0.66]);
    if (share > 0) line(pen, share < 0.3 ? palette.danger : palette.goldEdge, 0.13, ring);
    line(pen, palette.goldEdge, 0.1, star);
    context.fillStyle = palette.gold;
    context.fill(star);
  });
}
