// Above the level: the moves that are left, and a chip for each part of the goal.

import { number } from "../../shell/format.js";
import { box, line, posed, write } from "../../shell/pen.js";
import { drawGem } from "./gems.js";
import { COLOURS } from "./grid.js";
import { GOLD } from "./palette.js";

/** @import { Pen } from "../../shell/pen.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Goal, View } from "./shapes" */

const FEW_MOVES = 3;
const LEGIBLE_PX = 20;
// In heights of the banner.
const [MOVES_WIDTH, CHIP_WIDTH, SCORE_WIDTH, CHIP_HEIGHT, GAP, DROP] = [2.95, 1.75, 2.6, 0.72, 0.1, 0.13];

/**
 * Where each goal's chip begins, and its unit, which shrinks when there are many. They stand against the right edge.
 * @param {Pen} pen
 * @param {Goal[]} goal
 */
export function chipsOf({ strip }, goal) {
  const widths = goal.map(({ kind }) => (kind === "score" ? SCORE_WIDTH : CHIP_WIDTH));
  /** @param {number} first */
  const widthFrom = (first) => widths.slice(first).reduce((sum, width) => sum + width + GAP, 0);
  const unit = Math.min(strip.unit, (strip.right - strip.left) / (widthFrom(0) + MOVES_WIDTH));
  const y = strip.y + DROP * strip.unit;
  return widths.map((width, index) => ({ x: strip.right - unit * widthFrom(index), y, unit, width }));
}

/**
 * A colour's chip counts down the tiles that are still wanted, and the score's counts up.
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Goal} goal
 * @param {ReturnType<typeof chipsOf>[number]} chip
 */
function drawChip(pen, palette, { kind, got, of }, { x, y, unit, width }) {
  const [height, isScore, done] = [CHIP_HEIGHT * unit, kind === "score", got >= of];
  box(pen, palette.chip, [x, y - height / 2, width * unit, height], height / 2);
  posed(pen, { x: 0, y: 0, alpha: done ? 0.16 : 0.34 }, () => {
    pen.context.clip(new Path2D(`M${x} ${y - height}h${Math.min(got / of, 1) * width * unit}v${2 * height}H${x}Z`));
    box(pen, done ? palette.done : GOLD, [x, y - height / 2, width * unit, height], height / 2);
  });
  if (!isScore) drawGem(pen, { code: COLOURS.indexOf(kind) + 1, x: x + 0.42 * unit, y, scale: 0.62 * unit });
  const middle = x + (isScore ? width / 2 : 1.15) * unit;
  if (done && !isScore) {
    posed(pen, { x: middle, y, scale: unit }, () => line(pen, palette.done, 0.09, "M-.17 0l.12 .13l.23 -.26"));
  } else if (unit * pen.pixels >= LEGIBLE_PX) {
    const text = isScore ? `${number(got)} / ${number(of)}` : number(of - got);
    const size = Math.min(0.42, (isScore ? 4.2 : 1.6) / text.length) * unit * pen.pixels;
    write(pen, text, { x: middle, y, size, colour: done ? palette.done : palette.ink });
  }
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {View} view
 * @param {Goal[]} goal as far as the cascade has brought it
 */
export function drawBanner(pen, palette, { moves_left: movesLeft }, goal) {
  if (!movesLeft) return;
  const { strip, pixels, context } = pen;
  const chips = chipsOf(pen, goal);
  for (const [index, chip] of chips.entries()) drawChip(pen, palette, goal[index], chip);

  const unit = chips[0]?.unit ?? strip.unit;
  if (strip.unit * pixels < LEGIBLE_PX) return;
  // In a duel, whoever is to move has at least as many as the other.
  const moves = Math.max(...movesLeft);
  const [x, y] = [strip.left + 0.2 * unit, strip.y + DROP * strip.unit];
  const colour = moves <= FEW_MOVES ? palette.urgent : palette.ink;
  write(pen, String(moves), { x, y, size: 0.62 * unit * pixels, colour, align: "left" });
  const beside = x + context.measureText(String(moves)).width / pixels + 0.12 * unit;
  const small = { y: y + 0.08 * unit, size: 0.29 * unit * pixels, colour: palette.faint };
  write(pen, moves === 1 ? "move left" : "moves left", { ...small, x: beside, align: "left" });
  if (goal.length > 0 || movesLeft.length > 1) return;
  write(pen, "Clear as many as you can", { ...small, x: strip.right - 0.2 * unit, align: "right" });
}
