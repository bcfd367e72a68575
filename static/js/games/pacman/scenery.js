// What lies over and around the maze: fog, the banner, and the sparks of a cleared level.

import { box, caption, drawBurst, posed } from "../../shell/pen.js";
import { drawPacman } from "./figures.js";
import { drawFruit } from "./food.js";
import { cellsWith, DOT, EATEN, foodLeft } from "./maze.js";

/** @import { Point } from "../../shell/grid.js" */
/** @import { Pen, View } from "./shapes" */

const MOST_LIVES_DRAWN = 5;
const FIREWORKS = 14;

/**
 * Sight is counted across plus down, so what Pac-Man sees is a diamond.
 * @param {Pen} pen
 * @param {number} sight
 * @param {Point} from
 * @param {number} depth from 0 to 1
 */
export function drawFog({ context, view, rim, palette }, sight, { x, y }, depth) {
  /** @param {number} reach */
  const diamond = (reach) => `M${x - reach} ${y}L${x} ${y - reach}L${x + reach} ${y}L${x} ${y + reach}Z`;
  const all = `M${-rim} ${-rim}H${view.width + rim}V${view.height + rim}H${-rim}Z`;
  context.save();
  context.fillStyle = palette.lamplight;
  context.fill(new Path2D(diamond(sight + 0.7)));
  Object.assign(context, { fillStyle: palette.fog, globalAlpha: depth });
  for (const more of [0.7, 1.05, 1.4]) context.fill(new Path2D(all + diamond(sight + more)), "evenodd");
  context.restore();
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {number} drama from 0 to 1
 */
export function drawFireworks(pen, view, drama) {
  const cells = cellsWith(view, EATEN[DOT]);
  for (let spark = 0; spark < FIREWORKS && cells.length > 0; spark++) {
    const age = 2 * drama - spark / FIREWORKS;
    const point = pen.centreOf(cells[(spark * 7919) % cells.length]);
    const scale = Math.max(pen.view.width / 18, 0.6);
    if (age > 0 && age < 1)
      posed(pen, { ...point, scale }, () => drawBurst(pen, { x: 0, y: 0 }, pen.palette.gold, age));
  }
}

/**
 * The level with its fruit, how much of it is eaten, and a Pac-Man for each life.
 * @param {Pen} pen
 * @param {View} view
 */
export function drawBanner(pen, view) {
  const { left, right, y, unit } = pen.strip;
  const { text, trough, dot } = pen.palette;
  posed(pen, { x: left + 0.3 * unit, y, scale: 0.62 * unit }, () => drawFruit(pen, view));
  caption(pen, `Level ${view.level}`, { x: left + 0.75 * unit, align: "left", colour: text });

  const eaten = cellsWith(view, Object.values(EATEN).join("")).length;
  const [from, long, thick] = [(left + right) / 2 - 2 * unit, 4 * unit, 0.18 * unit];
  box(pen, trough, [from, y - thick / 2, long, thick], thick / 2);
  box(pen, dot, [from, y - thick / 2, (long * eaten) / (eaten + foodLeft(view) || 1), thick], thick / 2);

  const lives = view.lives ?? 0;
  const drawn = lives > MOST_LIVES_DRAWN ? 1 : lives;
  for (let life = 0; life < drawn; life++) {
    const pose = { x: right - unit * (0.3 + 0.75 * life), y: y + 0.05 * unit, scale: 0.55 * unit };
    posed(pen, pose, () => drawPacman(pen, { heading: 1, gape: 0.7 }));
  }
  if (drawn < lives) caption(pen, `${lives} ×`, { x: right - 0.85 * unit, align: "right", colour: text });
}
