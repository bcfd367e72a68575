import { BURSTS_AT, startOf } from "./cascade.js";

/** @import { Note } from "../../shell/sound.js" */
/** @import { Events, Tables, View } from "./shapes" */

const CLIMB = [7, 9, 12, 14, 16, 19, 21, 24, 26, 28, 31];

/** @type {Note[]} */
export const REFUSAL = [
  { pitch: -7, ms: 90, volume: 0.6 },
  { pitch: -12, ms: 140, after: 110, volume: 0.6 },
];

/**
 * A chime for each wave, a step higher than the last, with a boom for a blast and a sparkle for a new special.
 * @param {View} _view
 * @param {Events} events
 * @param {unknown} tables
 * @returns {Note[]}
 */
export function sound(_view, { waves, combination, shuffled }, tables) {
  if (waves.length === 0) return REFUSAL;
  /** @param {number} wave */
  const timeOf = (wave) => startOf(/** @type {Tables} */ (tables), wave + BURSTS_AT);
  const chimes = waves.flatMap(({ fired, made }, wave) => {
    const [pitch, after] = [CLIMB[Math.min(wave, CLIMB.length - 1)], timeOf(wave)];
    const blasts = fired.length > 0 || (combination && wave === 0);
    return [
      { pitch, ms: 240, after, volume: 0.7 },
      { pitch: pitch + 7, ms: 200, after: after + 45, volume: 0.35 },
      ...(blasts ? [-17, -24].map((low) => ({ pitch: low, ms: 420, after })) : []),
      ...(made.length > 0 ? [{ pitch: pitch + 12, ms: 380, after: after + 110, volume: 0.4 }] : []),
    ];
  });
  const riffle = (shuffled ? [12, 7, 4, 0, 4, 7, 12] : []).map((pitch, index) => {
    return { pitch, ms: 110, after: timeOf(waves.length + 1) + 90 * index, volume: 0.45 };
  });
  return [{ pitch: -3, ms: 60, volume: 0.4 }, ...chimes, ...riffle];
}
