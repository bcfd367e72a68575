import { areaOf } from "../../shell/overlays.js";
import { WAYS } from "./grid.js";
import { INK, WHITE } from "./palette.js";
import { line, posed, write } from "./pen.js";

/** @import { Marks } from "../game" */
/** @import { Pen } from "./pen.js" */

const ARROW = "M0 -.34L.34 .04H.13V.32H-.13V.04H-.34Z";
const SMALLEST_ARROW_PX = 24;

/**
 * An arrow beside a snake's head. On a board of small cells it is larger than one.
 * @param {Pen} pen
 * @param {{ snake: number, direction: number, size: number, fill: string, edge: string }} arrow
 * @returns {number} how far from the head it reaches
 */
export function drawArrow(pen, { snake, direction, size, fill, edge }) {
  const { context, view, pixels } = pen;
  const [head, way] = [pen.centreOf(view.snakes[snake].body[0]), WAYS[direction]];
  const full = Math.max(Math.min(1, 44 / pixels), SMALLEST_ARROW_PX / pixels);
  const distance = 0.5 + 0.45 * full;
  posed(
    pen,
    { x: head.x + way.x * distance, y: head.y + way.y * distance, turns: direction, scale: full * size },
    () => {
      line(pen, edge, 0.16, ARROW);
      context.fillStyle = fill;
      context.fill(new Path2D(ARROW));
    },
  );
  return distance + 0.4 * full;
}

/**
 * An arrow for each move, larger for better and solid for the choice, with the room that it leaves.
 * A hint is the choice alone.
 * @param {Pen} pen
 * @param {Marks} marks
 */
export function drawMarks(pen, { player, candidates, hint }) {
  const { palette, view, pixels } = pen;
  const head = pen.centreOf(view.snakes[player].body[0]);
  for (const { action, merit, chosen, pointed, playedInstead, survey } of candidates) {
    if (hint && !chosen) continue;
    const [solid, hollow] = [pointed && !chosen ? palette.gold : palette.arrow, palette.arrowEdge];
    const colours = hint
      ? { fill: palette.gold, edge: INK }
      : chosen
        ? { fill: solid, edge: hollow }
        : { fill: hollow, edge: solid };
    const reach = drawArrow(pen, {
      snake: player,
      direction: action,
      size: chosen ? 1.1 : 0.55 + 0.35 * merit,
      ...colours,
    });
    const text = [playedInstead && "played", survey && (survey.deadly ? "✕" : String(survey.value))]
      .filter(Boolean)
      .join(" · ");
    if (hint || !text) continue;
    const way = WAYS[action];
    const point = {
      x: head.x + way.x * (reach + (6 + 3.6 * text.length) / pixels),
      y: head.y + way.y * (reach + 10 / pixels),
    };
    const [plate, colour] = survey?.deadly ? [palette.danger, WHITE] : [`${palette.arrowEdge}d9`, palette.arrow];
    write(pen, text, { ...point, size: 11, colour, plate });
  }
}

/**
 * Tints some cells, as those that a term counts or the room that a move leaves.
 * @param {Pen} pen
 * @param {number[]} cells
 */
export function drawSpotlight(pen, cells) {
  pen.context.fillStyle = `${pen.palette.gold}70`;
  pen.context.fill(areaOf(pen, cells));
}
