/** @import { Note } from "../../shell/sound.js" */
/** @import { Events, Key, View } from "./shapes" */

const CHORD = [7, 12, 16, 19];
const TURN = [{ pitch: 14, ms: 45, volume: 0.25 }];
const STEP = [{ pitch: 2, ms: 25, volume: 0.2 }];

/** @type {Record<Key, Note[]>} a drop is heard as the piece locks */
export const KEY_SOUNDS = {
  left: STEP,
  right: STEP,
  cw: TURN,
  ccw: TURN,
  hold: [{ pitch: 9, ms: 90, volume: 0.4 }],
  down: [],
  drop: [],
};

/**
 * A knock as a piece locks, a rising note for each line that it clears, and a rumble under garbage.
 * @param {View} _view
 * @param {Events} events
 * @returns {Note[]}
 */
export function sound(_view, events) {
  if (events.piece === null) return [];
  const lines = events.cleared.length;
  const chord = [...CHORD.slice(0, lines), ...(lines === CHORD.length ? [24] : [])];
  return [
    { pitch: -12, ms: events.plunge ? 110 : 60, volume: events.plunge ? 0.9 : 0.5 },
    ...chord.map((pitch, index) => ({ pitch, ms: 240, after: 30 + 50 * index, volume: 0.7 })),
    ...(events.risen ? [{ pitch: -19, ms: 320, after: 40 }] : []),
  ];
}
