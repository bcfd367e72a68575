// On a beat, the server's view after a life, a round or a level ends is already the next one's. A painter leaves
// the ending up for a moment, under a headline.

import { write } from "./pen.js";

/** @import { Pen } from "./pen.js" */

const AFTERMATH_MS = 1300;
const LARGE_PX = 200;

/**
 * @template {{ age: number }} V
 * @param {(view: V, ms: number) => void} show puts a view on screen
 */
export function createAftermath(show) {
  return {
    /** What follows the ending on screen. */
    upcoming: /** @type {{ view: V, title: string, until: number } | null} */ (null),

    /**
     * Shows a view, unless it is a fresh start that must wait for the ending.
     * @param {V} view
     * @param {number} ms
     */
    set(view, ms) {
      if (this.upcoming && view.age === 0) this.upcoming.view = view;
      else {
        this.upcoming = null;
        show(view, ms);
      }
    },

    /**
     * @param {V} ending
     * @param {number} ms
     * @param {{ view: V, title: string }} next
     */
    begin(ending, ms, next) {
      show(ending, ms);
      this.upcoming = { ...next, until: performance.now() + AFTERMATH_MS };
    },

    /**
     * Moves on once the ending has been seen.
     * @param {number} now
     */
    expire(now) {
      if (!this.upcoming || now < this.upcoming.until) return;
      show(this.upcoming.view, 0);
      this.upcoming = null;
    },
  };
}

/**
 * @param {Pen & { palette: { arrow: string, arrowEdge: string } }} pen
 * @param {number} width of the board in pixels
 * @param {string} title
 * @param {string} side of the board, "low" or "high"
 */
export function drawHeadline(pen, width, title, side) {
  if (width <= LARGE_PX) return;
  const [x, y] = [pen.view.width / 2, pen.view.height * (side === "low" ? 0.75 : 0.25)];
  write(pen, title, { x, y, size: Math.min(width / 22, 24), colour: pen.palette.arrowEdge, plate: pen.palette.arrow });
}
