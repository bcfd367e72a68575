import { useEffect, useRef, useState } from "preact/hooks";

/** @import { Live } from "../net/live.js" */
/** @import { Remark } from "./shapes" */

const LATE_MS = 800;
const REMARKS_KEPT = 40;

/**
 * The same match, a steady while later.
 * @param {Live} live
 * @param {number} ms
 */
function useLate(live, ms) {
  const [late, setLate] = useState({ live, order: 0 });
  const sent = useRef(0);
  useEffect(() => {
    const order = ++sent.current;
    setTimeout(() => setLate((shown) => (order > shown.order ? { live, order } : shown)), ms);
  }, [live.frame]);
  return ms > 0 ? { ...late.live, connected: live.connected } : live;
}

/**
 * A match as spectators are shown it. The server explains only moves that have been made, so the picture runs
 * a moment late, and the thinking is on the board before its move is.
 * @param {Live} live
 */
export function useBroadcast(live) {
  const { header, frame } = live;
  const isDelayed = useRef(false);
  if (!frame.result) isDelayed.current = frame.delay > 0;
  const hasMachine = header.seats.some(({ agent, bot }) => agent || bot);
  const shown = useLate(live, hasMachine && !isDelayed.current ? LATE_MS : 0);

  const heard = useRef(/** @type {Remark[]} */ ([]));
  const news = frame.thinking.filter(
    ({ seat, board, step }) =>
      !heard.current.some((old) => old.seat === seat && old.board === board && old.step === step),
  );
  heard.current = [...heard.current, ...news].slice(-REMARKS_KEPT);

  /** @param {number} seat */
  const remarkOf = (seat) =>
    heard.current.findLast((remark) => remark.seat === seat && remark.step <= shown.frame.boards[remark.board].step);
  return { live: shown, remarkOf };
}
