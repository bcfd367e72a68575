// An agent's moves on a board where each is a step up, right, down or left.

import { beside, WAYS } from "./grid.js";
import { areaOf } from "./overlays.js";
import { INK, line, posed, WHITE, write } from "./pen.js";

/** @import { Marks } from "../games/game" */
/** @import { Point } from "./grid.js" */
/** @import { Pen as PlainPen } from "./pen.js" */

/** @typedef {PlainPen & { palette: Record<"arrow" | "arrowEdge" | "gold" | "goldEdge" | "danger", string> }} Pen */
/** @typedef {(direction: number, distance: number) => Point} Beyond the point at a distance from whoever moves */

const ARROW = "M0 -.34L.34 .04H.13V.32H-.13V.04H-.34Z";
const [SMALLEST_ARROW_PX, LARGEST_ARROW_PX] = [24, 44];
const PRIZE_RADIUS = 0.4;

/**
 * On a board of small cells it is larger than one.
 * @param {Pen} pen
 * @param {Beyond} beyond
 * @param {{ direction: number, size: number, fill: string, edge: string }} arrow
 * @returns {number} how far it reaches
 */
export function drawArrow(pen, beyond, { direction, size, fill, edge }) {
  const { context, pixels } = pen;
  const full = Math.max(Math.min(1, LARGEST_ARROW_PX / pixels), SMALLEST_ARROW_PX / pixels);
  const distance = 0.5 + 0.45 * full;
  posed(pen, { ...beyond(direction, distance), turns: direction, scale: full * size }, () => {
    line(pen, edge, 0.16, ARROW);
    context.fillStyle = fill;
    context.fill(new Path2D(ARROW));
  });
  return distance + 0.4 * full;
}

/**
 * @param {Pen} pen
 * @param {Marks["candidates"][number]} mark
 * @param {boolean} [hint]
 */
export function arrowStyle({ palette }, { merit, chosen, pointed }, hint) {
  if (hint) return { size: 1.2, fill: palette.gold, edge: INK };
  if (chosen) return { size: 1.1, fill: palette.arrow, edge: palette.arrowEdge };
  return { size: 0.55 + 0.35 * merit, fill: pointed ? palette.gold : palette.arrowEdge, edge: palette.arrow };
}

/**
 * An arrow for each move, larger for better and solid for the choice, with its survey. A deadly move is crossed out.
 * A hint is the choice alone.
 * @param {Pen} pen
 * @param {Beyond} beyond
 * @param {Marks} marks
 * @param {number[]} [prizes] cells that no label may cover
 */
export function drawMoves(pen, beyond, { candidates, hint }, prizes = []) {
  const { palette, pixels, view } = pen;
  for (const mark of candidates.filter(({ chosen }) => chosen || !hint)) {
    const { action: direction, survey, chosen, playedInstead } = mark;
    const isBarred = survey?.deadly && !chosen;
    const reach = isBarred ? 0.5 : drawArrow(pen, beyond, { direction, ...arrowStyle(pen, mark, hint) });
    const facts = [playedInstead && "played", survey && (survey.deadly ? "✕" : String(survey.value))];
    const text = facts.filter(Boolean).join(" · ");
    if (hint || !text) continue;
    const [half, way] = [{ x: (6 + 3.6 * text.length) / pixels, y: 10 / pixels }, WAYS[direction]];
    const place = beyond(direction, reach + (way.x ? half.x : half.y));
    for (const { x, y } of prizes.map(pen.centreOf)) {
      if (Math.abs(place.x - x) > half.x + PRIZE_RADIUS || Math.abs(place.y - y) > half.y + PRIZE_RADIUS) continue;
      // It steps aside, towards the middle of the board, where there is room.
      if (way.x) place.y = y + (half.y + PRIZE_RADIUS) * (y < view.height / 2 ? 1 : -1);
      else place.x = x + (half.x + PRIZE_RADIUS) * (x < view.width / 2 ? 1 : -1);
    }
    const [plate, colour] = survey?.deadly ? [palette.danger, WHITE] : [`${palette.arrowEdge}d9`, palette.arrow];
    write(pen, text, { ...place, size: 11, colour, plate });
  }
}

/**
 * Tints and outlines some cells, as those that a term counts or the room that a move leaves.
 * @param {Pen} pen
 * @param {number[]} cells
 */
export function drawSpotlight(pen, cells) {
  const { context, palette, view } = pen;
  const [inside, border] = [new Set(cells), new Path2D()];
  for (const cell of cells) {
    const { x, y } = pen.centreOf(cell);
    for (const way of WAYS.filter((_, direction) => !inside.has(beside(view, cell, direction)))) {
      border.moveTo(x + (way.x - way.y) / 2, y + (way.y - way.x) / 2);
      border.lineTo(x + (way.x + way.y) / 2, y + (way.y + way.x) / 2);
    }
  }
  context.fillStyle = `${palette.gold}30`;
  context.fill(areaOf(pen, cells));
  line(pen, palette.goldEdge, Math.min(2 / pen.pixels, 0.2), border);
}
