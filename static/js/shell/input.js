import { useLayoutEffect, useRef } from "preact/hooks";

/** @typedef {"up" | "right" | "down" | "left"} Direction */

/** @type {Record<string, Direction>} */
const DIRECTION_KEYS = {
  ArrowUp: "up",
  ArrowRight: "right",
  ArrowDown: "down",
  ArrowLeft: "left",
  KeyW: "up",
  KeyD: "right",
  KeyS: "down",
  KeyA: "left",
};

/** Keys that a playing page keeps for itself, whatever the game. */
export const PAGE_KEYS = { hint: "KeyH", undo: "KeyU", pause: "KeyP" };

const SWIPE_PX = 20;
const SLANT = 0.6;

/**
 * Whether the focused control, or a dialog, has its own use for this key.
 * @param {KeyboardEvent} event
 */
export function belongsToControl({ target, code }) {
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (code === "Space" || code === "Enter")
    return target.matches("button, a, summary, select, textarea, input:not([type=range])");
  // A list is still chosen from with up and down, and a match can be stepped through straight after.
  if (code === "ArrowLeft" || code === "ArrowRight") return target.matches("input, textarea");
  return target.matches("input, select, textarea");
}

/**
 * Binds keys by physical position (`KeyboardEvent.code`) for the whole page. A bound key never scrolls it.
 * @param {Record<string, (event: KeyboardEvent) => void>} bindings
 */
export function useKeys(bindings) {
  const latest = useRef(bindings);
  latest.current = bindings;
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const handler = latest.current[event.code];
      if (!handler || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
      event.preventDefault();
      handler(event);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/**
 * Bindings for the arrows and WASD.
 * @param {(direction: Direction, event: KeyboardEvent) => void} handler
 */
export const directionKeys = (handler) =>
  Object.fromEntries(
    Object.entries(DIRECTION_KEYS).map(([code, direction]) => [
      code,
      (/** @type {KeyboardEvent} */ event) => handler(direction, event),
    ]),
  );

/**
 * Pointer handlers that report one direction for each swipe, as soon as it is clear rather than on lifting.
 * @param {(direction: Direction) => void} handler
 * @param {boolean} [winding] whether the finger may go on, to report each change of direction
 * @param {number} [reach] how many pixels make a swipe
 */
export function useSwipe(handler, winding = false, reach = SWIPE_PX) {
  const last = useRef("");
  const start = useRef(/** @type {PointerEvent | null} */ (null));
  return {
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      start.current = event;
      last.current = "";
    },
    /** @param {PointerEvent} event */
    onPointerMove(event) {
      if (start.current?.pointerId !== event.pointerId || event.buttons !== 1) return;
      const across = event.clientX - start.current.clientX;
      const down = event.clientY - start.current.clientY;
      if (Math.hypot(across, down) < reach) return;
      start.current = winding ? event : null;
      const [sideways, upright] = /** @type {const} */ ([across > 0 ? "right" : "left", down > 0 ? "down" : "up"]);
      const direction = Math.abs(across) > Math.abs(down) ? sideways : upright;
      // A slanting stroke would otherwise flicker between its two directions.
      const slants = last.current && Math.min(Math.abs(across), Math.abs(down)) > SLANT * Math.hypot(across, down);
      if (direction === last.current || slants) return;
      last.current = direction;
      handler(direction);
    },
    onPointerUp() {
      start.current = null;
    },
  };
}
