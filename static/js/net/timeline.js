import { useMemo, useRef } from "preact/hooks";
import { useAnswer } from "./answer.js";
import { fetchMoves } from "./api.js";

/** @import { Frame, Moment } from "./protocol" */

const RANGE = 64;
const KEEP = 64 * RANGE;

/**
 * The moments of a match around a cursor. It fetches the range that holds the cursor, then those on either side.
 * @param {Frame} frame
 * @param {number | null} cursor null follows the live edge
 */
export function useTimeline(frame, cursor) {
  // An undo rewrites the end of the timeline, and is the only thing that moves a version away from its step.
  const rewrites = frame.boards.reduce((sum, board) => sum + board.version - board.step, 0);
  const moments = useMemo(() => /** @type {Map<number, Moment>} */ (new Map()), [rewrites]);

  /** @param {number} move */
  const at = (move) => (move >= frame.length ? { ...frame, move: frame.length } : moments.get(move));

  const nearby = cursor === null ? [] : [cursor, cursor + RANGE / 2, cursor + RANGE, cursor - RANGE / 2];
  const missing = nearby.map((move) => Math.max(move, 0)).find((move) => !at(move));
  const start = missing === undefined ? null : missing - (missing % RANGE);
  // The live edge is left out, since one board may still have to catch up with the other there.
  const range =
    start === null ? null : { start, count: Math.min(RANGE, frame.length - start), rewrites, held: moments.size };

  const { error, retry } = useAnswer(async ({ start, count }) => {
    const fetched = await fetchMoves(frame.match, start, count);
    if (moments.size > KEEP) moments.clear();
    for (const moment of fetched) moments.set(moment.move, moment);
  }, range);

  // While a range is on its way, the last moment shown stays on screen.
  const shown = useRef(/** @type {Moment | null} */ (null));
  shown.current = at(cursor ?? frame.length) ?? shown.current;
  return { moment: shown.current, error, retry };
}
