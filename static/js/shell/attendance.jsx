import { useEffect } from "preact/hooks";
import { Button } from "./button.jsx";
import { Countdown, ForfeitWarning } from "./clock.jsx";
import { useGame } from "./context.js";
import { duration } from "./format.js";
import { announce } from "./messages.js";
import { Veil } from "./notice.jsx";
import { Name, nameOf } from "./seats.jsx";
import { playNotes, tune } from "./sound.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Live } from "../net/live.js" */
/** @import { Pause } from "./pause.js" */

/** @typedef {{ live: Live, you: number, place: { board: number, player: number }, pause: Pause }} AttendanceProps */

const LOW_ALLOWANCE_MS = 90_000;

/**
 * Calls a person who may be in another tab, by a sound and the tab's title.
 * @param {string | null} news
 */
export function useSummons(news) {
  useEffect(() => {
    if (!news) return;
    const { title } = document;
    document.title = news;
    announce(news);
    playNotes(tune([12, 19]));
    return () => {
      document.title = title;
    };
  }, [news]);
}

/**
 * A message that keeps clear of the player on a beat, and otherwise covers the board.
 * @param {AttendanceProps & { kind: string, children: ComponentChildren }} props
 */
function Message({ live, place, kind, children }) {
  const { onBeat } = useGame().ui;
  if (!(live.header.ticks && onBeat)) return <Veil>{children}</Veil>;
  const side = onBeat.quietSide(live.frame.boards[place.board].view, place.player);
  return <div class={`prompt ${kind} ${side}`}>{children}</div>;
}

/**
 * What a board says while a contest stands still. One that runs by itself has its own words for when it is held.
 * @param {AttendanceProps} props
 */
export function Standstill(props) {
  const { live, you, place, pause } = props;
  const { header, frame, connected } = live;
  const board = frame.boards[place.board];
  const isAway = frame.attendance.absent.includes(you);
  if (header.ticks && pause.held) return null;
  if (header.ticks && frame.phase === "countdown" && board.step > 0 && board.turn.length > 0) {
    return (
      <Message {...props} kind="counting">
        <Countdown timer={frame.timer} />
        <p role="status">Get ready</p>
      </Message>
    );
  }
  if (frame.phase !== "paused" || (header.ticks && isAway)) return null;
  return (
    <Message {...props} kind="awaiting">
      {isAway ? (
        <h2>{frame.attendance.begun ? "Paused" : "Ready?"}</h2>
      ) : (
        <h2 class="awaited">
          Waiting for <Name header={header} seat={1 - you} />
        </h2>
      )}
      {pause.held && (
        <Button look="primary" icon="play" disabled={!connected} onClick={pause.resume}>
          Start
        </Button>
      )}
      <ForfeitWarning live={live} />
    </Message>
  );
}

/**
 * Tells of the other person's comings and goings, and of the visitor's own allowance once it runs low.
 * @param {{ live: Live, you: number }} props
 */
export function AttendanceNews({ live: { header, frame }, you }) {
  const { absent, begun, allowance } = frame.attendance;
  const awaited = frame.phase === "paused" && absent.length === 1 ? absent[0] : null;
  const rival = nameOf(header, 1 - you);
  useSummons(awaited === you && !begun ? `${rival} is ready to play` : null);
  useEffect(() => {
    if (awaited === 1 - you) announce(`Waiting for ${rival}.`);
  }, [awaited]);
  if (allowance === null || allowance > LOW_ALLOWANCE_MS || frame.phase !== "playing") return null;
  return <p class="small faint">You have {duration(allowance)} left for pauses. Leaving for longer forfeits.</p>;
}
