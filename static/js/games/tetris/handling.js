// Which keys do what, and how fast a held one repeats. Kept in this browser.

import { useShared } from "../../shell/shared.js";
import { recall, remember } from "../../shell/storage.js";

/** @import { Key } from "./shapes" */

/**
 * @typedef {object} Handling
 * @property {Record<Key, string[]>} keys physical positions, as in `KeyboardEvent.code`
 * @property {number} delay before a held left or right repeats, in milliseconds
 * @property {number} repeat between its repeats; 0 goes straight to the wall
 * @property {number} softDrop between rows; 0 goes straight to the floor
 */

/** @type {Record<Key, string>} */
export const ACTIONS = {
  left: "Left",
  right: "Right",
  cw: "Turn right",
  ccw: "Turn left",
  down: "Soft drop",
  drop: "Hard drop",
  hold: "Hold",
};

/** @type {Handling} */
export const DEFAULTS = {
  keys: {
    left: ["ArrowLeft"],
    right: ["ArrowRight"],
    cw: ["ArrowUp", "KeyX"],
    ccw: ["KeyZ"],
    down: ["ArrowDown"],
    drop: ["Space"],
    hold: ["KeyC", "ShiftLeft"],
  },
  delay: 150,
  repeat: 33,
  softDrop: 33,
};

export const KEYS = /** @type {Key[]} */ (Object.keys(ACTIONS));

const STORED_AS = "tetris.handling";
/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** @param {string} code */
export const keyName = (code) => ARROWS[code] ?? code.replace(/^(Key|Digit)/, "").replace(/(.+)(Left|Right)$/, "$2 $1");

/**
 * @param {string | null} text
 * @returns {Handling}
 */
function parse(text) {
  try {
    const stored = JSON.parse(text ?? "");
    const timed = [stored.delay, stored.repeat, stored.softDrop].every((ms) => Number.isFinite(ms) && ms >= 0);
    const bound = KEYS.every((key) =>
      stored.keys[key].every((/** @type {unknown} */ code) => typeof code === "string"),
    );
    return timed && bound ? stored : DEFAULTS;
  } catch {
    return DEFAULTS;
  }
}

let handling = parse(recall(STORED_AS));
/** @type {Set<(next: Handling) => void>} */
const listeners = new Set();

export const currentHandling = () => handling;

export const useHandling = () => useShared(currentHandling, listeners);

/** @param {Partial<Handling>} changes */
export function setHandling(changes) {
  handling = { ...handling, ...changes };
  remember(STORED_AS, JSON.stringify(handling));
  for (const listener of listeners) listener(handling);
}

/**
 * An action that loses its only key to this one gets this one's old keys.
 * @param {Key} key
 * @param {string} code
 */
export function bind(key, code) {
  const keys = { ...handling.keys };
  for (const other of KEYS) {
    const kept = keys[other].filter((bound) => bound !== code);
    keys[other] = kept.length > 0 ? kept : handling.keys[key];
  }
  setHandling({ keys: { ...keys, [key]: [code] } });
}
