import { tune } from "../../shell/sound.js";
import { isFatal, WARNING_MOVES } from "./grid.js";

/** @import { Note } from "../../shell/sound.js" */
/** @import { Events, View } from "./shapes" */

const SCALE = [0, 2, 4, 7, 9, 12, 14, 16];
const CRASH = [-5, -11, -17].map((pitch, index) => ({ pitch, ms: 200, after: 70 * index }));
const ALARM_EVERY = 5;

/**
 * Plain steps are silent. A meal is a gulp that climbs the scale as the snake grows.
 * @param {View} view
 * @param {Events} events
 * @returns {Note[]}
 */
export function sound({ snakes, own, closing }, { moves, restarted }) {
  const mine = moves.find(({ snake }) => snake === (own?.snake ?? 0));
  if (!mine) return [];
  if (isFatal(mine.fate)) return CRASH;
  if (restarted || mine.fate === "filled" || mine.fate === "toured") return tune([7, 12, 16, 19]);
  if (mine.ate === "bonus") return tune([16, 19, 24]);
  if (mine.ate) {
    const pitch = SCALE[snakes[mine.snake].body.length % SCALE.length];
    return [
      { pitch, ms: 70, after: 40, volume: 0.7 },
      { pitch: pitch + 7, ms: 130, after: 95, volume: 0.7 },
    ];
  }
  const warns = closing && closing.in <= WARNING_MOVES && closing.in % ALARM_EVERY === 0;
  return warns ? [{ pitch: -2, ms: 90, volume: 0.6 }] : [];
}
