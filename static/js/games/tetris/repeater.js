// Held keys, repeated at the player's own rate instead of the keyboard's.

import { currentHandling } from "./handling.js";

/** @import { Key } from "./shapes" */

const POLL_MS = 4;

/** @param {Key} key */
const isSideways = (key) => key === "left" || key === "right";

/** @param {(key: Key) => boolean} press says whether the key did anything */
export function createRepeater(press) {
  /** @type {{ source: string, key: Key, due: number }[]} oldest first */
  let held = [];
  let timer = 0;

  /**
   * A blocked key stays charged, so the next piece, or this one once it is free, moves at once.
   * @param {(typeof held)[number] | undefined} hold
   * @param {number} every
   */
  function repeat(hold, every) {
    const now = performance.now();
    while (hold && hold.due <= now) {
      if (!press(hold.key)) {
        hold.due = now;
        return;
      }
      hold.due += every;
    }
  }

  const newestSideways = () => held.findLast(({ key }) => isSideways(key));

  function poll() {
    const { repeat: sideways, softDrop } = currentHandling();
    repeat(newestSideways(), sideways);
    repeat(
      held.find(({ key }) => key === "down"),
      softDrop,
    );
  }

  /** @param {typeof held} next */
  function hold(next) {
    held = next;
    clearInterval(timer);
    if (held.length > 0) timer = setInterval(poll, POLL_MS);
  }

  return {
    /**
     * @param {string} source the key or finger that holds it
     * @param {Key} key
     */
    down(source, key) {
      press(key);
      if (!isSideways(key) && key !== "down") return;
      const { delay, softDrop } = currentHandling();
      const due = performance.now() + (key === "down" ? softDrop : delay);
      hold([...held.filter((other) => other.source !== source), { source, key, due }]);
    },
    /** @param {string} source */
    up(source) {
      const steering = newestSideways();
      hold(held.filter((other) => other.source !== source));
      // The opposite key, still held, takes over as if just pressed, or the piece would shoot back.
      const next = newestSideways();
      if (next && next !== steering) next.due = performance.now() + currentHandling().delay;
    },
    releaseAll: () => hold([]),
  };
}

/** @typedef {ReturnType<typeof createRepeater>} Repeater */
