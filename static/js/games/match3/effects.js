// What a wave throws off: shards, blasts, its points, tiles that fly to the goal, and a word for a long chain.

import { box, line, oval, posed, WHITE, write } from "../../shell/pen.js";
import { chipsOf } from "./banner.js";
import { BURSTS_AT, between, clamp, smooth } from "./cascade.js";
import { drawGem } from "./gems.js";
import { BOMB, COLOUR_BOMB, COLOURS, COLUMN_CLEARER, centreOf, colourOf, ROW_CLEARER, specialOf } from "./grid.js";
import { GOLD, NIGHT, tint } from "./palette.js";

/** @import { Pen } from "../../shell/pen.js" */
/** @import { Cascade, TimedWave } from "./cascade.js" */
/** @import { Goal } from "./shapes" */

/** How long after a wave begins the last of its effects is gone. */
export const AFTERGLOW_MS = 1000;
const [SHARDS_MS, BLAST_MS, FLIGHT_MS] = [460, 380, 420];
const SHARDS = 5;
const GOLDEN_ANGLE = 2.4;
/** By the number of waves so far. */
const PRAISE = ["", "", "", "Lovely!", "Splendid!", "Dazzling!", "Breathtaking!", "Unstoppable!"];

/**
 * @param {Pen} pen
 * @param {TimedWave} wave
 * @param {number} t
 */
function drawShards(pen, { cleared, before }, t) {
  for (const cell of cleared) {
    const { x, y } = centreOf(cell);
    for (let shard = 0; shard < SHARDS; shard++) {
      const [angle, reach] = [(cell + shard) * GOLDEN_ANGLE, (0.55 + 0.14 * shard) * Math.sqrt(t)];
      const [colour, radius] = [tint(colourOf(before[cell]), shard % 2 ? 25 : 5), 0.1 * (1 - t)];
      oval(pen, colour, [x + reach * Math.cos(angle), y + reach * Math.sin(angle) + 0.6 * t * t, radius]);
    }
  }
}

/**
 * @param {Pen} pen
 * @param {TimedWave} wave
 * @param {[cell: number, special: number]} fired
 * @param {number} t
 */
function drawBlast(pen, { cleared, before }, [cell, special], t) {
  const { x, y } = centreOf(cell);
  const [colour, reach] = [tint(colourOf(before[cell]), 18), Math.sqrt(clamp(2.2 * t))];
  if (special === COLOUR_BOMB) {
    for (const target of cleared) {
      const tip = between({ x, y }, centreOf(target), reach);
      line(pen, tint(colourOf(before[target]), 22), 0.12 * (1 - t), `M${x} ${y}L${tip.x} ${tip.y}`);
    }
  } else if (special === BOMB) {
    posed(pen, { x, y, alpha: 0.85 * (1 - t) }, () => {
      oval(pen, colour, [0, 0, 1.8 * reach]);
      oval(pen, WHITE, [0, 0, 1.3 * reach]);
    });
  } else {
    const { width, height } = pen.view;
    const ends = special === ROW_CLEARER ? [0, width].map((x) => ({ x, y })) : [0, height].map((y) => ({ x, y }));
    const beam = `M${ends.map((end) => Object.values(between({ x, y }, end, reach))).join("L")}`;
    line(pen, colour, 0.7 * (1 - t), beam);
    line(pen, WHITE, 0.34 * (1 - t), beam);
  }
}

/**
 * The specials that go off in a wave. Two that were swapped go off together, and are not among those `fired`.
 * @param {Cascade} cascade
 * @param {TimedWave} wave
 * @returns {[number, number][]}
 */
function blastsOf({ combination, swap, waves }, wave) {
  const swapped = combination && swap && wave === waves[0] ? swap.filter((cell) => specialOf(wave.before[cell])) : [];
  if (!swap || swapped.length === 0) return wave.fired;
  const bomb = swapped.find((cell) => wave.before[cell] === COLOUR_BOMB);
  if (bomb !== undefined) return [[bomb, COLOUR_BOMB], ...wave.fired];
  const crosses = swapped.some((cell) => specialOf(wave.before[cell]) !== BOMB);
  const kinds = crosses ? [ROW_CLEARER, COLUMN_CLEARER, BOMB] : [BOMB];
  return [...kinds.map((kind) => /** @type {[number, number]} */ ([swap[0], kind])), ...wave.fired];
}

/**
 * Light text with a dark edge, which reads over any tiles.
 * @param {Pen} pen
 * @param {string} text
 * @param {{ x: number, y: number, size: number, alpha: number, colour: string }} style `size` is in cells
 */
function drawShout(pen, text, { x, y, size, alpha, colour }) {
  posed(pen, { x, y, alpha }, () => {
    write(pen, "", { x: 0, y: 0, size: size * pen.pixels, colour });
    posed(pen, { x: 0, y: 0.06 * size, scale: 1 / pen.pixels }, () => {
      Object.assign(pen.context, { strokeStyle: NIGHT, lineWidth: 0.24 * size * pen.pixels, lineJoin: "round" });
      pen.context.strokeText(text, 0, 0);
    });
    write(pen, text, { x: 0, y: 0, size: size * pen.pixels, colour });
  });
}

/**
 * @param {Pen} pen
 * @param {TimedWave} wave
 * @param {Goal[]} goal
 * @param {number} t
 */
function drawFlights(pen, { cleared, before }, goal, t) {
  chipsOf(pen, goal).forEach(({ x, y, unit }, index) => {
    const code = COLOURS.indexOf(goal[index].kind) + 1;
    for (const cell of cleared.filter((each) => code > 0 && colourOf(before[each]) === code)) {
      drawGem(pen, { code, ...between(centreOf(cell), { x: x + 0.42 * unit, y }, smooth(t)), scale: 0.8 - 0.3 * t });
    }
  });
}

/**
 * @param {Pen} pen
 * @param {Cascade} cascade
 * @param {Goal[]} goal
 * @param {number} time
 */
export function drawEffects(pen, cascade, goal, time) {
  const begun = cascade.waves.filter(({ at }) => at <= time);
  for (const wave of begun.filter(({ at }) => time < at + AFTERGLOW_MS)) {
    const [age, burst] = [time - wave.at, time - wave.at - BURSTS_AT * cascade.waveMs];
    for (const fired of age < BLAST_MS ? blastsOf(cascade, wave) : []) drawBlast(pen, wave, fired, age / BLAST_MS);
    if (burst < 0) continue;
    if (burst < SHARDS_MS) drawShards(pen, wave, burst / SHARDS_MS);
    if (burst < FLIGHT_MS) drawFlights(pen, wave, goal, burst / FLIGHT_MS);
    const [{ x, y }, t] = [centreOf(wave.cleared[wave.cleared.length >> 1]), age / AFTERGLOW_MS];
    const style = { x, y: y - 0.6 * t, size: 0.5, alpha: clamp(4 - 5 * t), colour: WHITE };
    drawShout(pen, `+${wave.cleared.length}`, style);
  }
  const word = PRAISE[Math.min(begun.length, PRAISE.length - 1)];
  const t = (time - (begun.at(-1)?.at ?? 0)) / AFTERGLOW_MS;
  if (!word || t >= 1) return;
  const [x, y, alpha] = [pen.view.width / 2, pen.view.height / 2 - 0.3 * t, clamp(4 - 4 * t)];
  const size = pen.strip.unit * (0.6 + 0.3 * smooth(clamp(7 * t)));
  drawShout(pen, word, { x, y, size, alpha, colour: GOLD });
  drawShout(pen, `${begun.length} waves`, { x, y: y + 0.8 * size, size: 0.42 * size, alpha, colour: WHITE });
}

/**
 * Over the banner, where it hides no tiles.
 * @param {Pen} pen
 */
export function drawShuffleNotice(pen) {
  const { view, strip, pixels } = pen;
  const [x, y, unit] = [view.width / 2, strip.y + 0.12 * strip.unit, strip.unit];
  box(pen, GOLD, [strip.left, y - 0.42 * unit, strip.right - strip.left, 0.84 * unit], 0.24 * unit);
  write(pen, "No swap would match: a free shuffle", { x, y, size: 0.38 * unit * pixels, colour: NIGHT });
}
