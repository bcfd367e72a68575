/** @import { GameUi } from "../games/game" */
/** @import { Shot } from "../net/channels" */

const MOST_LATE_MS = 400;

/**
 * Shows clips a board at a time, each at its own moment.
 * @template {{ boards: Shot[] }} C
 * @param {(shown: { board: Shot, clip: C }) => void} show
 */
export function createReel(show) {
  /** @type {{ at: number, board: Shot, clip: C }[]} */
  let waiting = [];
  let timer = 0;
  let endsAt = -Infinity;

  function advance() {
    clearTimeout(timer);
    // One that is late is still shown, so that moves glide on; further behind, the reel skips ahead.
    while (waiting.length > 1 && waiting[1].at < performance.now() - MOST_LATE_MS) waiting.shift();
    if (waiting.length > 0 && waiting[0].at <= performance.now() + 1) {
      const [next] = waiting.splice(0, 1);
      show(next);
    }
    if (waiting.length > 0) timer = setTimeout(advance, waiting[0].at - performance.now());
  }

  return {
    /**
     * Returns when the clip will end, by the page's clock.
     * @param {C} clip
     * @param {number} [startsIn] in milliseconds, and negative once under way. By default it follows the last
     */
    add(clip, startsIn) {
      const now = performance.now();
      const starts = now + (startsIn ?? 0);
      // Clips join without a seam, unless the last one ended too long before or after this one is due.
      const follows = endsAt > now - MOST_LATE_MS && Math.abs(endsAt - starts) < 3 * MOST_LATE_MS;
      let at = follows ? Math.max(endsAt, now) : starts;
      if (!follows) waiting = waiting.filter((shot) => shot.at < at);
      for (const board of clip.boards) {
        const next = at + board.ms + board.rest;
        if (next > now || board === clip.boards.at(-1)) waiting.push({ at, board, clip });
        at = next;
      }
      endsAt = at;
      advance();
      return endsAt;
    },
    stop: () => clearTimeout(timer),
  };
}

/**
 * How long a painter takes over a shot's move. On a beat, or in stages, it fills the time until the next.
 * @param {GameUi} ui
 * @param {Shot} shot
 */
export const moveMs = (ui, { last, ms }) => (!last ? 0 : ui.onBeat || ui.stages ? ms : Math.min(ms, ui.moveMs));
