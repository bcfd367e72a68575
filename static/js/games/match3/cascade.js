// A move as it plays out: the swap, each wave's pop and fall, and perhaps a shuffle. Times are from the move's start.

import { COLOUR_BOMB, centreOf, colourOf, movableOf, SIDE } from "./grid.js";

/** @import { Stage } from "../game" */
/** @import { Events, Sprite, Tables, View, Wave } from "./shapes" */

/** @typedef {Wave & { before: number[], at: number }} TimedWave `before` is the board in which its tiles match */
/** @typedef {ReturnType<typeof cascadeOf>} Cascade */

// As shares of a wave.
export const [BURSTS_AT, FALLS_AT] = [0.2, 0.4];
const LANDS_AT = 0.76;
export const WOBBLE_MS = 380;

/** @param {number} value */
export const clamp = (value) => Math.min(Math.max(value, 0), 1);

/** @param {number} t */
export const smooth = (t) => t * t * (3 - 2 * t);

/**
 * @param {{ x: number, y: number }} from
 * @param {{ x: number, y: number }} to
 * @param {number} t
 */
export const between = (from, to, t) => ({ x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t });

/**
 * @param {Tables} tables
 * @param {number} wave from 0
 */
export const startOf = ({ swap_ms, wave_ms }, wave) => swap_ms + wave_ms * wave;

/**
 * @param {Events} events
 * @param {Tables} tables
 */
export const lengthOf = ({ waves, shuffled }, tables) =>
  (waves.length > 0 ? startOf(tables, waves.length) : WOBBLE_MS) + (shuffled ? tables.shuffle_ms : 0);

/**
 * @param {Events} events
 * @param {Tables} tables
 * @returns {Stage[]}
 */
export const stages = (events, tables) => [
  ...events.waves.map(({ cleared }, wave) => ({ after: startOf(tables, wave + BURSTS_AT), points: cleared.length })),
  { after: lengthOf(events, tables), points: 0 },
];

/**
 * @param {number[]} cells before the move
 * @param {Events} events
 * @param {Tables} tables
 */
export function cascadeOf(cells, events, tables) {
  const [one, other] = events.swap ?? [0, 0];
  const swapped = cells.with(one, cells[other]).with(other, cells[one]);
  const waves = events.waves.map((wave, index) => ({
    ...wave,
    before: events.waves[index - 1]?.cells ?? swapped,
    at: startOf(tables, index),
  }));
  const length = lengthOf(events, tables);
  return { ...events, cells, waves, waveMs: tables.wave_ms, length, shuffleAt: length - tables.shuffle_ms };
}

/**
 * @param {View} view
 * @param {number[]} cells
 * @returns {(Sprite & { cell: number })[]}
 */
export const still = (view, cells) =>
  movableOf(view).map((cell) => ({ cell, code: cells[cell], ...centreOf(cell), scale: 1 }));

/**
 * Two tiles part of the way to each other's places. One passes in front.
 * @param {ReturnType<typeof still>} sprites
 * @param {[number, number]} swap
 * @param {number} share
 */
export function swapping(sprites, [one, other], share) {
  const lift = 0.16 * Math.sin(Math.PI * share);
  const moved = sprites.map((sprite) => {
    if (sprite.cell !== one && sprite.cell !== other) return sprite;
    const place = between(sprite, centreOf(one + other - sprite.cell), share);
    return { ...sprite, ...place, scale: sprite.cell === one ? 1 + lift : 1 - lift };
  });
  return moved.sort((a, b) => a.scale - b.scale);
}

/**
 * How far a useless swap has got: it sets out, springs back and shivers.
 * @param {number} t
 */
export const wobble = (t) => 0.85 * Math.sin(3 * Math.PI * t ** 1.35) * (1 - t) ** 2.2;

/**
 * Cleared tiles swell and vanish, except that a run which makes a special gathers into it.
 * @param {View} view
 * @param {TimedWave} wave
 * @param {number} t
 */
function popping(view, { before, cleared, made }, t) {
  const [specials, burst] = [new Map(made), BURSTS_AT / FALLS_AT];
  const shrunk = clamp((t - burst) / (1 - burst));
  return still(view, before).map((sprite) => {
    if (!cleared.includes(sprite.cell)) return sprite;
    const special = specials.get(sprite.cell);
    if (special && t >= burst) {
      const code = special === COLOUR_BOMB ? special : special + colourOf(sprite.code);
      return { ...sprite, code, scale: 1.5 - 0.5 * shrunk };
    }
    const home = made.find(([cell]) => before[cell] === sprite.code && inLine(cell, sprite.cell));
    const place = home ? between(sprite, centreOf(home[0]), smooth(t)) : sprite;
    return { ...sprite, ...place, scale: (1 + 0.22 * clamp(t / burst)) * (1 - shrunk) };
  });
}

/** @type {(one: number, other: number) => boolean} */
const inLine = (one, other) => one % SIDE === other % SIDE || Math.floor(one / SIDE) === Math.floor(other / SIDE);

/**
 * Each column closes up, through any fixed cells, and new tiles follow from above its top.
 * @param {View} view
 * @param {TimedWave} wave
 * @param {number} t
 */
function falling(view, { cells, cleared, made }, t) {
  const sprites = still(view, cells);
  const gone = cleared.filter((cell) => !made.some(([kept]) => kept === cell));
  const [fallen, bounce] = [clamp(t / LANDS_AT) ** 1.8, Math.sin(Math.PI * clamp((t - LANDS_AT) / (1 - LANDS_AT)))];
  return sprites.map((sprite) => {
    const column = sprites.filter(({ x }) => x === sprite.x);
    const survivors = column.filter(({ cell }) => !gone.includes(cell));
    const place = column.indexOf(sprite) - (column.length - survivors.length);
    const from = place < 0 ? column[0].y + place : survivors[place].y;
    return from === sprite.y ? sprite : { ...sprite, y: from + (sprite.y - from) * fallen - 0.09 * bounce };
  });
}

/**
 * The stuck board stands for a moment, swirls into its middle, and comes out in its new order.
 * @param {View} view
 * @param {number[]} stuck
 * @param {number} t
 */
function shuffling(view, stuck, t) {
  const swirl = smooth(clamp((t - 0.35) / 0.65));
  const [reach, angle] = [Math.abs(1 - 2 * swirl), 2 * Math.PI * swirl];
  const middle = { x: view.size[0] / 2, y: view.size[1] / 2 };
  return still(view, swirl < 0.5 ? stuck : view.cells).map((sprite) => {
    const [x, y] = [(sprite.x - middle.x) * reach, (sprite.y - middle.y) * reach];
    const turned = { x: x * Math.cos(angle) - y * Math.sin(angle), y: x * Math.sin(angle) + y * Math.cos(angle) };
    return { ...sprite, x: middle.x + turned.x, y: middle.y + turned.y, scale: 0.4 + 0.6 * reach };
  });
}

/**
 * The tiles at a time before the cascade's end. Those that are `sunk` pass behind fixed cells.
 * @param {View} view after the move
 * @param {Cascade} cascade
 * @param {number} time
 * @returns {{ sprites: Sprite[], sunk?: boolean }}
 */
export function spritesAt(view, { cells, swap, waves, waveMs, shuffled, shuffleAt, length }, time) {
  if (shuffled && time >= shuffleAt) {
    return { sprites: shuffling(view, waves.at(-1)?.cells ?? cells, (time - shuffleAt) / (length - shuffleAt)) };
  }
  const wave = waves.findLast(({ at }) => at <= time);
  if (!wave) {
    const share = waves.length > 0 ? smooth(time / waves[0].at) : wobble(time / WOBBLE_MS);
    return { sprites: swapping(still(view, cells), swap ?? [-1, -1], share) };
  }
  const t = (time - wave.at) / waveMs;
  if (t <= FALLS_AT) return { sprites: popping(view, wave, t / FALLS_AT) };
  return { sprites: falling(view, wave, (t - FALLS_AT) / (1 - FALLS_AT)), sunk: true };
}
