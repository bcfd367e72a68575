import { drawBlocks, drawOutline, drawText, faded, fillBox } from "./blocks.js";
import { boundsOf, CEILING, WIDTH } from "./field.js";
import { GOLD, WHITE } from "./palette.js";

/** @import { Marks } from "../game" */
/** @import { Pen } from "./blocks.js" */
/** @import { Cell, Placed, View } from "./shapes" */

/** @typedef {Marks["candidates"][number]} Mark */

/** @param {Mark} mark */
const placedBy = ({ events }) => /** @type {Placed} */ (events);

/**
 * @param {Pen} pen
 * @param {Mark} mark
 * @param {string} text
 */
function drawTag(pen, mark, text) {
  const { left, right, top } = boundsOf(placedBy(mark).cells);
  const x = Math.min(Math.max((left + right) / 2, 1.4), WIDTH - 1.4);
  const y = Math.min(top + 0.45, CEILING - 2); // any higher is out of sight
  drawText(pen, text, { x, y, size: 0.55, colour: WHITE, edge: pen.palette.well });
}

/**
 * Dozens of ghosts overlap, so each covers the worse ones instead of adding to them: a cell shows its best.
 * One terrible value would make all the others look alike, so rank counts as well.
 * @param {Pen} pen
 * @param {Mark[]} candidates
 */
function drawGhosts(pen, candidates) {
  const worstFirst = candidates.toSorted((a, b) => a.merit - b.merit);
  for (const mark of worstFirst) {
    const rank = (worstFirst.findLastIndex(({ merit }) => merit === mark.merit) + 1) / worstFirst.length;
    const heat = mark.merit * rank ** 2;
    const { cells } = placedBy(mark);
    const colour = `hsl(${250 + 150 * heat} ${45 + 50 * heat}% ${42 + 22 * heat}%)`;
    drawOutline(pen, cells, { colour: pen.palette.well, tint: 0.85, line: 0.01 });
    drawOutline(pen, cells, { colour, tint: 0.1 + 0.32 * heat, line: 0.04 + 0.03 * heat });
  }
}

/**
 * Every candidate is a ghost, hotter for better, and the chosen one is solid. A hint is the chosen one alone.
 * @param {Pen} pen
 * @param {Marks} marks
 */
export function drawMarks(pen, { candidates, hint }) {
  if (!hint) drawGhosts(pen, candidates);
  for (const mark of candidates.filter(({ chosen }) => chosen)) {
    const { cells, piece, swapped } = placedBy(mark);
    if (!hint) drawBlocks(pen, cells, piece);
    drawOutline(pen, cells, { colour: hint ? GOLD : WHITE, tint: hint ? 0.3 : 0, line: 0.11, dashed: hint });
    if (hint || swapped) drawTag(pen, mark, swapped ? "hold first" : "hint");
  }
  for (const mark of candidates.filter(({ playedInstead }) => playedInstead)) {
    drawOutline(pen, placedBy(mark).cells, { colour: WHITE, tint: 0.15, line: 0.1, dashed: true });
    drawTag(pen, mark, "played");
  }
  for (const mark of candidates.filter(({ pointed, chosen }) => pointed && !chosen)) {
    drawOutline(pen, placedBy(mark).cells, { colour: WHITE, tint: 0.6, line: 0.13 });
  }
}

/**
 * Rings the lit cells and shades the rest.
 * @param {Pen} pen
 * @param {View} view
 * @param {number[]} lit
 */
export function drawSpotlight(pen, view, lit) {
  faded(pen, 0.55, () => fillBox(pen, pen.palette.well, [0, 0, WIDTH, view.height]));
  for (const index of lit) {
    /** @type {Cell} */
    const cell = [index % WIDTH, Math.floor(index / WIDTH)];
    drawOutline(pen, [cell], { colour: GOLD, tint: 0.45, line: 0.1 });
  }
}
