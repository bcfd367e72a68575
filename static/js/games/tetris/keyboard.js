import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { belongsToControl } from "../../shell/input.js";
import { playNotes } from "../../shell/sound.js";
import { currentHandling, KEYS } from "./handling.js";
import { createRepeater } from "./repeater.js";
import { KEY_SOUNDS } from "./sound.js";

/** @import { Key } from "./shapes" */

/**
 * @typedef {object} Steering
 * @property {(key: Key) => boolean} press says whether the key did anything
 * @property {boolean} running while it is, the game's keys are not for a focused button
 * @property {() => void} [onWake] takes a key pressed while the game waits for one
 */

// With no delay between repeats, a piece crosses the board in one instant, which is one sound.
const SOUNDS_APART_MS = 25;

/**
 * Listens for the player's keys. Touch controls share the repeater and the `press` that it returns.
 * @param {Steering} steering
 */
export function useKeyboard(steering) {
  const latest = useRef(steering);
  latest.current = steering;
  const input = useMemo(() => {
    let soundedAt = 0;
    /** @param {Key} key */
    function press(key) {
      if (!latest.current.press(key)) return false;
      if (KEY_SOUNDS[key].length > 0 && performance.now() - soundedAt > SOUNDS_APART_MS) {
        soundedAt = performance.now();
        playNotes(KEY_SOUNDS[key]);
      }
      return true;
    }
    return { press, repeater: createRepeater(press) };
  }, []);

  useLayoutEffect(() => {
    const { repeater } = input;
    /** @param {KeyboardEvent} event */
    function onKeyDown(event) {
      const { running, onWake } = latest.current;
      const { keys } = currentHandling();
      const key = KEYS.find((action) => keys[action].includes(event.code));
      const playsWithControl = KEYS.some((action) => keys[action].some((code) => code.startsWith("Control")));
      const shortcut = (event.ctrlKey && !playsWithControl) || event.metaKey || event.altKey;
      const button = running && event.target instanceof Element && event.target.matches("button, a, summary");
      // Shift is also half of Shift+Tab, so it neither wakes the game nor takes the focus away.
      const modifier = event.key === "Shift";
      if (!key || shortcut || (!button && belongsToControl(event)) || (modifier && onWake)) return;
      event.preventDefault();
      if (event.target instanceof HTMLElement && !modifier) event.target.blur();
      if (event.repeat) return;
      if (onWake) onWake();
      else repeater.down(event.code, key);
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", onKeyDown, { signal });
    addEventListener("keyup", ({ code }) => repeater.up(code), { signal });
    addEventListener("blur", repeater.releaseAll, { signal });
    document.addEventListener("visibilitychange", repeater.releaseAll, { signal });
    return () => {
      listening.abort();
      repeater.releaseAll();
    };
  }, []);

  return input;
}
