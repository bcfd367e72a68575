import { tune } from "../../shell/sound.js";

/** @import { Note } from "../../shell/sound.js" */
/** @import { Events, View } from "./grid.js" */

const PENTATONIC = [0, 2, 4, 7, 9];
const FANFARE_FROM = 11; // 2048

/**
 * A soft knock for a move, and a note for a merge that climbs the scale with the tile.
 * @param {View} view
 * @param {Events} events
 * @returns {Note[]}
 */
export function sound({ cells }, { merges }) {
  const knock = { pitch: -10, ms: 60, volume: 0.5 };
  if (merges.length === 0) return [knock];
  const largest = Math.max(...merges.map((cell) => cells[cell]));
  if (largest >= FANFARE_FROM) return tune([12, 16, 19, 24]);
  const pitch = 12 * Math.floor(largest / PENTATONIC.length) + PENTATONIC[largest % PENTATONIC.length];
  return [knock, { pitch, ms: 120 + 25 * largest, after: 60, volume: 0.7 }];
}
