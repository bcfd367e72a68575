import { directionKeys, useKeys, useSwipe } from "./input.js";

/** @import { BeatControlsProps } from "../games/game" */

export function Guide() {
  return (
    <p class="small">
      <span class="with-keys">
        Press <kbd>←</kbd> <kbd>↑</kbd> <kbd>↓</kbd> <kbd>→</kbd> or <kbd>WASD</kbd> to go.
      </span>
      <span class="with-touch">Swipe to set off.</span>
    </p>
  );
}

/** @param {BeatControlsProps} props */
export function Controls({ press, running, children }) {
  useKeys(directionKeys((direction, event) => event.repeat || press(direction)));
  return (
    <div class="swipe-area" {...useSwipe(press, true)}>
      <div class="surface" data-running={String(running)}>
        {children}
      </div>
      <p class="controls">
        <span class="with-keys">
          Steer with <kbd>←</kbd> <kbd>↑</kbd> <kbd>↓</kbd> <kbd>→</kbd> or <kbd>WASD</kbd>. <kbd>P</kbd> pauses.
        </span>
        <span class="with-touch">Swipe to turn. You need not lift your finger.</span>
      </p>
    </div>
  );
}
