// What a locked piece does to the board. Points, attacks and new pieces are the server's to work out.

import { boundsOf, CEILING, fullRows, raised, stamped, withoutFullRows } from "./field.js";

/** @import { Cell, ModernView, Placed, Tables } from "./shapes" */

const UNKNOWN = -1;

/**
 * @param {ModernView} view
 * @param {number} lines of garbage
 * @returns {ModernView}
 */
export const receive = (view, lines) => (lines > 0 ? { ...view, pending: view.pending + lines } : view);

/**
 * @param {ModernView} before
 * @param {number} lines
 * @param {Tables} tables
 */
function levelAt({ level, lines: linesBefore, lines_per_level: each }, lines, tables) {
  const gained = each ? Math.floor(lines / each) - Math.floor(linesBefore / each) : 0;
  return Math.min(level + gained, tables.gravity_ms.length);
}

/**
 * @param {ModernView} before
 * @param {Cell[]} cells where the piece at the head of the queue locks
 * @param {Tables} tables
 * @returns {{ view: ModernView, events: Placed }}
 */
export function settle(before, cells, tables) {
  const [piece] = before.queue;
  const locked = stamped(before.rows, cells, piece);
  const cleared = fullRows(locked);
  const lines = before.lines + cleared.length;

  const due = cleared.length > 0 ? 0 : Math.min(before.pending, tables.most_rising);
  const risen = before.hole === UNKNOWN ? 0 : due;
  const rows = risen > 0 ? raised(locked, risen, before.hole) : withoutFullRows(locked);
  // Garbage that rose used up the known hole, and a clear cancels an amount that only the server knows.
  const hole = before.pending > 0 ? UNKNOWN : before.hole;

  const lockedOut = boundsOf(cells).bottom >= before.height && cleared.length === 0;
  const halted = risen < due || lockedOut || rows.length > CEILING || lines >= (before.goal ?? Infinity);
  const changes = { rows, lines, hole, halted, queue: before.queue.slice(1), pending: before.pending - risen };
  return {
    view: { ...before, ...changes, level: levelAt(before, lines, tables) },
    events: { piece, cells, cleared, risen },
  };
}
