import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { send } from "../net/live.js";
import { useTimeline } from "../net/timeline.js";
import { useGame } from "../shell/context.js";
import { complain } from "../shell/messages.js";
import { setQuery, useQuery, wholeNumber } from "../shell/query.js";

/** @import { GameUi } from "../games/game" */
/** @import { Live } from "../net/live.js" */
/** @import { Moment } from "../net/protocol" */

/** @typedef {ReturnType<typeof usePlayback>} Playback */

/** Moves a second; null is no limit. */
export const PACES = [0.25, 0.5, 1, 2, 4, 8, 16, 60, 250, null];
const DEFAULT_PACE = 1;
const SLOWEST = 0.25;
const FASTEST = 1000;
const SCREEN_HZ = 60;
const LONGEST_REST_MS = 1400;

/**
 * @param {string | undefined} text a number, or "max"
 * @param {Pick<GameUi, "pace">} ui
 */
export function parsePace(text, { pace = DEFAULT_PACE }) {
  if (text === "max") return null;
  return Math.min(Math.max(Number(text) || pace, SLOWEST), FASTEST);
}

/**
 * The beats for which a board rests after a move, as after a crash.
 * @param {Moment | null} before
 * @param {Moment} after
 */
function restingBeats(before, { move, boards }) {
  if (before?.move !== move - 1) return 0;
  const beats = boards.map(({ beat }, at) => {
    const earlier = before.boards[at].beat;
    return beat && earlier ? Math.floor((beat.due - earlier.due) / Math.max(beat.tick, earlier.tick)) - 1 : 0;
  });
  return Math.max(...beats, 0);
}

/**
 * Where the visitor is in a match's timeline, and how they move through it. The cursor is null at the live edge.
 * The owner of a watch match drives it: the match runs only while they play at its edge. Others move only their view.
 * @param {Live} live
 */
export function usePlayback({ header, frame }) {
  const query = useQuery();
  const over = frame.phase === "over";
  const drives = header.kind === "watch" && header.owner && !over;

  /** @param {number} move */
  const restAt = (move) =>
    move >= frame.length && (drives || over) ? null : Math.min(Math.max(move, 0), frame.length);

  const linked = wholeNumber(query.move);
  // The cursor outlives neither its match nor the renumbering of a very long one.
  const [mark, setMark] = useState({
    match: header.id,
    skipped: frame.skipped,
    move: linked === null ? null : restAt(linked),
  });
  const cursor =
    mark.move === null || mark.match !== header.id ? null : Math.max(mark.move + mark.skipped - frame.skipped, 0);
  /** @param {number | null} next */
  const setCursor = (next) => setMark({ match: header.id, skipped: frame.skipped, move: next });
  const [wantsToRun, setRunning] = useState(linked === null && !(drives && frame.pace === 0));
  const [paceOnArrival] = useState(drives && frame.pace !== 0 ? String(frame.pace ?? "max") : undefined);
  const running = wantsToRun && !(over && cursor === null);
  const pace = parsePace(query.pace ?? paceOnArrival, useGame().ui);
  const move = Math.min(cursor ?? frame.length, frame.length);
  const timeline = useTimeline(header, frame, cursor);

  const wantedPace = running && cursor === null ? pace : 0;
  useLayoutEffect(() => {
    if (drives) send("pace", { pace: wantedPace }).catch(complain);
  }, [wantedPace, header]);

  const caughtUp = timeline.moment?.move === move;
  const played = useRef(/** @type {Moment | null} */ (null));
  useLayoutEffect(() => {
    if (!running || cursor === null || !caughtUp || !timeline.moment) return;
    if (cursor >= frame.length) return setCursor(null);
    const [stride, moveMs] = [Math.ceil((pace ?? FASTEST) / SCREEN_HZ), 1000 / (pace ?? FASTEST)];
    // In a race the other board's moves fill a rest.
    const rest = header.layout === "abreast" ? 0 : restingBeats(played.current, timeline.moment) * moveMs;
    played.current = timeline.moment;
    const timer = setTimeout(() => setCursor(cursor + stride), stride * moveMs + Math.min(rest, LONGEST_REST_MS));
    return () => clearTimeout(timer);
  }, [running, cursor, caughtUp, pace]);

  const resting = running ? null : cursor;
  useEffect(() => setQuery({ move: resting }), [resting]);

  /** @param {number} target */
  function seek(target) {
    setRunning(false);
    setCursor(restAt(target));
  }

  return {
    ...timeline,
    move,
    running,
    pace,
    following: cursor === null,
    /** Moves a second on screen: 0 when paused, and when following a person, who sets no pace. */
    shownPace: !running ? 0 : cursor !== null ? pace : header.kind === "watch" ? frame.pace : 0,
    canGoForward: drives || move < frame.length,
    seek,
    forward() {
      if (drives && cursor === null && !running) send("advance").catch(complain);
      else seek(move + 1);
    },
    toggle() {
      if (running) return seek(move);
      setRunning(true);
      if (over && move === frame.length) setCursor(0);
    },
    toEdge() {
      setRunning(true);
      setCursor(null);
    },
    /** @param {number | null} next */
    setPace: (next) => setQuery({ pace: next ?? "max" }),
  };
}
