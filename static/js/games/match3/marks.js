// An agent's thinking: a mark on the border between the two tiles of each swap.

import { number, percent } from "../../shell/format.js";
import { areaOf } from "../../shell/overlays.js";
import { box, line, oval, posed, WHITE, write } from "../../shell/pen.js";
import { between } from "./cascade.js";
import { centreOf, movableOf } from "./grid.js";
import { GOLD, NIGHT } from "./palette.js";

/** @import { Pen } from "../../shell/pen.js" */
/** @import { Marks } from "../game" */
/** @import { Events, View } from "./shapes" */

/** @typedef {Marks["candidates"][number]} Mark */

const SMALLEST_TEXT_PX = 8.5;
const FAINTEST = 0.02;
const ARROWS = "M-.14 -.09l-.1 .09l.1 .09M.14 -.09l.1 .09l-.1 .09M-.22 0h.44";

/** @param {Mark} mark */
const eventsOf = ({ events }) => /** @type {Events} */ (events);

/** @param {Mark} mark */
const isValid = (mark) => eventsOf(mark).waves.length > 0;

/** @param {Mark} mark */
function placeOf(mark) {
  const [one, other] = (eventsOf(mark).swap ?? [0, 0]).map(centreOf);
  return { ...between(one, other, 0.5), turns: one.x === other.x ? 1 : 0 };
}

/** @param {number} merit */
const heatOf = (merit) => `hsl(44 ${100 * merit}% ${76 - 14 * merit}%)`;

/** @param {Mark} mark */
const figureOf = ({ value, probability }) =>
  probability === null ? number(Number(value.toPrecision(2))) : percent(Number(probability.toPrecision(2)));

/**
 * @param {Pen} pen
 * @param {Mark} mark
 * @param {string} colour
 */
function drawRing(pen, mark, colour) {
  const ring = new Path2D();
  ring.roundRect(-0.98, -0.48, 1.96, 0.96, 0.3);
  posed(pen, placeOf(mark), () => {
    line(pen, NIGHT, 0.13, ring);
    line(pen, colour, 0.07, ring);
  });
}

/**
 * A valid swap carries its number if there is room, or else a pair of arrows. A useless one is only a dot.
 * @param {Pen} pen
 * @param {Mark} mark
 * @param {boolean} numbered
 */
function drawMark(pen, mark, numbered) {
  const { merit, chosen, pointed } = mark;
  const place = placeOf(mark);
  const plate = chosen ? WHITE : heatOf(merit);
  const size = Math.max((0.2 + 0.06 * merit) * pen.pixels, chosen || pointed ? 11 : SMALLEST_TEXT_PX);
  if (!isValid(mark) && !chosen && !pointed) {
    if (merit < FAINTEST) return;
    oval(pen, NIGHT, [place.x, place.y, 0.05 + 0.065 * merit]);
    oval(pen, plate, [place.x, place.y, 0.03 + 0.065 * merit]);
  } else if (numbered && (size < 0.3 * pen.pixels || chosen || pointed)) {
    pen.context.save();
    Object.assign(pen.context, { shadowColor: NIGHT, shadowBlur: 3 * devicePixelRatio });
    write(pen, figureOf(mark), { ...place, size, colour: "transparent", plate });
    pen.context.restore();
    write(pen, figureOf(mark), { ...place, size, colour: NIGHT, plate });
  } else {
    posed(pen, { ...place, scale: 0.7 + 0.45 * merit }, () => {
      box(pen, plate, [-0.33, -0.17, 0.66, 0.34], 0.17);
      line(pen, NIGHT, 0.05, ARROWS);
    });
  }
}

/**
 * @param {Pen} pen
 * @param {Mark} mark
 * @param {string} text
 * @param {number} side -1 for above it, 0 for on it and 1 for below
 */
function drawTag(pen, mark, text, side) {
  const { x, y, turns } = placeOf(mark);
  const size = Math.max(0.2 * pen.pixels, 10);
  write(pen, text, { x, y: y + side * (0.5 + 0.5 * turns), size, colour: NIGHT, plate: GOLD });
}

/**
 * The side of a mark on which its tag leaves the choice in sight.
 * @param {Mark | undefined} choice
 * @param {Mark} mark
 */
function sideAwayFrom(choice, mark) {
  if (!choice) return 1;
  const [theirs, own] = [choice, mark].map(placeOf);
  const drop = theirs.y - own.y;
  return drop > 0 && drop <= 1.5 && Math.abs(theirs.x - own.x) <= 1 ? -1 : 1;
}

/**
 * The candidates come best first, so the first valid one's place among them is its rank.
 * @param {Pen} pen
 * @param {Marks} marks
 * @param {Path2D} outline of the level, which is shaded so that the marks stand out
 */
export function drawMarks(pen, { candidates, hint }, outline) {
  pen.context.fillStyle = `${NIGHT}40`;
  if (!hint) pen.context.fill(outline);
  const firstValid = candidates.find(isValid);
  const rank = firstValid ? candidates.indexOf(firstValid) + 1 : 0;
  const shown = hint ? candidates.filter(({ chosen }) => chosen) : candidates;
  const played = shown.find(({ playedInstead }) => playedInstead);
  for (const mark of shown) {
    if (mark.chosen) drawRing(pen, mark, WHITE);
    else if (mark.pointed || mark === played || (mark === firstValid && rank > 1)) drawRing(pen, mark, GOLD);
  }
  const backToFront = shown.toReversed().sort((a, b) => Number(a.pointed) - Number(b.pointed));
  for (const mark of backToFront) drawMark(pen, mark, !hint);
  if (firstValid && rank > 1 && !hint) drawTag(pen, firstValid, `first valid: rank ${rank}`, -1);
  for (const mark of shown.filter(({ chosen, pointed }) => chosen || pointed)) {
    const { x, y } = placeOf(mark);
    if (x > pen.view.width || y > pen.view.height) drawTag(pen, mark, "beyond the level", 0);
  }
  const choice = shown.find(({ chosen }) => chosen);
  if (played) drawTag(pen, played, "played", sideAwayFrom(choice, played));
}

/**
 * Shades all but the lit cells.
 * @param {Pen} pen
 * @param {View} view
 * @param {number[]} lit
 */
export function drawSpotlight(pen, view, lit) {
  const unlit = movableOf(view).filter((cell) => !lit.includes(cell));
  pen.context.fillStyle = `${NIGHT}b3`;
  pen.context.fill(areaOf(pen, unlit));
}
