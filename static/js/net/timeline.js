import { useMemo, useRef } from "preact/hooks";
import { useAnswer } from "./answer.js";
import { fetchMoves } from "./api.js";

/** @import { Frame, Header, Moment } from "./protocol" */

const RANGE = 64;
const KEEP = 64 * RANGE;

/**
 * Whether a board that had not reached this moment when it was fetched has moved since.
 * Boards side by side go at their own speeds.
 * @param {Moment} moment
 * @param {Frame} frame
 */
const overtaken = ({ move, boards }, frame) =>
  boards.some(({ step }, index) => step < Math.min(move, frame.boards[index].step));

/**
 * The moments of a match around a cursor. It fetches the range that holds the cursor, then those on either side.
 * @param {Header} header
 * @param {Frame} frame
 * @param {number | null} cursor null follows the live edge
 */
export function useTimeline({ layout }, frame, cursor) {
  // An undo rewrites the end of the timeline, and is the only thing that moves a version away from its step.
  const rewrites = frame.boards.reduce((sum, board) => sum + board.version - board.step, 0);
  const moments = useMemo(() => /** @type {Map<number, Moment>} */ (new Map()), [rewrites, frame.match, frame.skipped]);

  /** @param {number} move */
  const at = (move) => (move >= frame.length ? { ...frame, move: frame.length } : moments.get(move));
  /** @param {number} move */
  const needs = (move) => {
    const moment = at(move);
    return !moment || (layout === "parallel" && overtaken(moment, frame));
  };

  const nearby = cursor === null ? [] : [cursor, cursor + RANGE / 2, cursor + RANGE, Math.max(cursor - RANGE / 2, 0)];
  const wanted = nearby.find(needs);
  const { error, retry } = useAnswer(
    async ({ move }) => {
      const fetched = await fetchMoves(frame.match, move - (move % RANGE), RANGE);
      if (moments.size > KEEP) moments.clear();
      for (const moment of fetched) moments.set(moment.move, moment);
    },
    // A changed match makes the same move a new request.
    wanted === undefined ? null : { move: wanted, seq: frame.seq, match: frame.match },
  );

  // While a range is on its way, the last moment shown stays on screen.
  const shown = useRef(/** @type {Moment | null} */ (null));
  shown.current = at(cursor ?? frame.length) ?? shown.current;
  return { moment: shown.current, error, retry };
}
