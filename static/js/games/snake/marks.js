import { areaOf } from "../../shell/overlays.js";
import { neighbour, WAYS } from "./grid.js";
import { INK, WHITE } from "./palette.js";
import { line, posed, write } from "./pen.js";

/** @import { Marks } from "../game" */
/** @import { Pen } from "./pen.js" */

const ARROW = "M0 -.34L.34 .04H.13V.32H-.13V.04H-.34Z";
const [SMALLEST_ARROW_PX, LARGEST_ARROW_PX] = [24, 44];

/**
 * The point at a distance from a snake's head. A move round the edge of the board is shown where it comes back in.
 * @param {Pen} pen
 * @param {{ snake: number, direction: number }} move
 * @param {number} distance
 */
function beyond({ view, centreOf }, { snake, direction }, distance) {
  const [[head], way] = [view.snakes[snake].body, WAYS[direction]];
  const target = neighbour(view, head, direction);
  const [{ x, y }, rest] = target === null ? [centreOf(head), distance] : [centreOf(target), distance - 1];
  return { x: x + way.x * rest, y: y + way.y * rest };
}

/**
 * An arrow beside a snake's head. On a board of small cells it is larger than one.
 * @param {Pen} pen
 * @param {{ snake: number, direction: number, size: number, fill: string, edge: string }} arrow
 * @returns {number} how far from the head it reaches
 */
export function drawArrow(pen, arrow) {
  const { context, pixels } = pen;
  const full = Math.max(Math.min(1, LARGEST_ARROW_PX / pixels), SMALLEST_ARROW_PX / pixels);
  const distance = 0.5 + 0.45 * full;
  posed(pen, { ...beyond(pen, arrow, distance), turns: arrow.direction, scale: full * arrow.size }, () => {
    line(pen, arrow.edge, 0.16, ARROW);
    context.fillStyle = arrow.fill;
    context.fill(new Path2D(ARROW));
  });
  return distance + 0.4 * full;
}

/**
 * @param {Pen} pen
 * @param {Marks["candidates"][number]} mark
 * @param {boolean} [hint]
 */
function arrowStyle({ palette }, { merit, chosen, pointed }, hint) {
  if (hint) return { size: 1.2, fill: palette.gold, edge: INK };
  if (chosen) return { size: 1.1, fill: palette.arrow, edge: palette.arrowEdge };
  return { size: 0.55 + 0.35 * merit, fill: pointed ? palette.gold : palette.arrowEdge, edge: palette.arrow };
}

/**
 * An arrow for each move, larger for better and solid for the choice, with the room that it leaves. A deadly move
 * is crossed out. A hint is the choice alone.
 * @param {Pen} pen
 * @param {Marks} marks
 */
export function drawMarks(pen, { player, candidates, hint }) {
  const { palette, pixels } = pen;
  for (const mark of candidates.filter(({ chosen }) => chosen || !hint)) {
    const { survey, chosen, playedInstead } = mark;
    const move = { snake: player, direction: mark.action };
    const reach = survey?.deadly && !chosen ? 0.5 : drawArrow(pen, { ...move, ...arrowStyle(pen, mark, hint) });
    const facts = [playedInstead && "played", survey && (survey.deadly ? "✕" : String(survey.value))];
    const text = facts.filter(Boolean).join(" · ");
    if (hint || !text) continue;
    const halfPlatePx = WAYS[mark.action].x ? 6 + 3.6 * text.length : 10;
    const [plate, colour] = survey?.deadly ? [palette.danger, WHITE] : [`${palette.arrowEdge}d9`, palette.arrow];
    write(pen, text, { ...beyond(pen, move, reach + halfPlatePx / pixels), size: 11, colour, plate });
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
    for (const way of WAYS.filter((_, direction) => !inside.has(neighbour(view, cell, direction) ?? -1))) {
      border.moveTo(x + (way.x - way.y) / 2, y + (way.y - way.x) / 2);
      border.lineTo(x + (way.x + way.y) / 2, y + (way.y + way.x) / 2);
    }
  }
  context.fillStyle = `${palette.gold}30`;
  context.fill(areaOf(pen, cells));
  line(pen, palette.goldEdge, Math.min(2 / pen.pixels, 0.2), border);
}
