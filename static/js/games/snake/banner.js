import { box, caption, line, oval } from "../../shell/pen.js";
import { WARNING_MOVES } from "./grid.js";

/** @import { Pen } from "./shapes" */

const FULL_HEALTH = 100;
const HUNGRY = 25;

/**
 * The level's number, and a pip for each fruit that it takes.
 * @param {Pen} pen
 * @param {{ number: number, eaten: number, of: number }} level
 */
function drawLevel(pen, { number, eaten, of }) {
  const { left, right, y, unit } = pen.strip;
  caption(pen, `Level ${number}`, { x: left, align: "left", colour: pen.palette.text });
  for (let pip = 0; pip < of; pip++) {
    const [colour, radius] = pip < eaten ? [pen.palette.fruit, 0.21] : [pen.palette.trough, 0.13];
    oval(pen, colour, [right - unit * (0.25 + 0.56 * (of - 1 - pip)), y, radius * unit]);
  }
}

/**
 * From each side: a snake's health, marked like its back, and a pip for each round that it must win.
 * @param {Pen} pen
 */
function drawDuel(pen) {
  const { view, palette } = pen;
  const { left, right, y, unit } = pen.strip;
  const [long, thick] = [3.2 * unit, 0.4 * unit];
  view.snakes.forEach(({ health = 0, wins = 0 }, snake) => {
    const [edge, inward] = snake === 0 ? [left, 1] : [right, -1];
    const { skin, pattern } = palette.snakes[snake];
    const filled = (long * health) / FULL_HEALTH;
    box(pen, palette.trough, [edge, y - thick / 2, inward * long, thick], thick / 2);
    box(pen, health <= HUNGRY ? palette.danger : skin, [edge, y - thick / 2, inward * filled, thick], thick / 2);
    for (let along = 0.7 * thick; along < filled - thick / 2; along += thick) {
      const reach = snake === 0 ? 1e-3 : 0.3 * thick;
      line(pen, pattern, thick * (snake === 0 ? 0.3 : 0.2), `M${edge + inward * along} ${y - reach}v${2 * reach}`);
    }
    for (let pip = 0; pip < (view.wins_needed ?? 0); pip++) {
      const [colour, radius] = pip < wins ? [skin, 0.17] : [palette.trough, 0.11];
      oval(pen, colour, [edge + inward * (long + unit * (0.4 + 0.42 * pip)), y, radius * unit]);
    }
  });
  const closes = !view.over && (view.closing?.in ?? Infinity) <= WARNING_MOVES;
  const [text, colour] = closes ? ["Walls close!", palette.danger] : [`Round ${view.round}`, palette.text];
  caption(pen, text, { x: (left + right) / 2, align: "center", colour });
}

/** @param {Pen} pen */
export function drawBanner(pen) {
  if (pen.view.level) drawLevel(pen, pen.view.level);
  else if (pen.view.closing) drawDuel(pen);
}
