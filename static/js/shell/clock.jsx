import { useEffect, useMemo, useState } from "preact/hooks";
import { Button } from "./button.jsx";
import { count, duration } from "./format.js";
import { Icon } from "./icon.jsx";
import { Name } from "./seats.jsx";
import { playNotes } from "./sound.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Live } from "../net/live.js" */
/** @import { Timer } from "../net/protocol" */
/** @import { Pause } from "./pause.js" */

const TICK_MS = 100;
const URGENT_SECONDS = 2;
const LAST_PAUSES_MS = 30_000;

/**
 * Milliseconds since a frame came, kept up to date while its clocks run.
 * @param {unknown} news anything that each frame brings anew
 * @param {boolean} running
 */
function useTimeSince(news, running) {
  const arrived = useMemo(() => performance.now(), [news]);
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!running) return;
    const interval = setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(interval);
  }, [running]);
  return running ? performance.now() - arrived : 0;
}

/**
 * Runs a frame's timer down between frames. The server alone decides what happens at zero.
 * @param {Timer | null} timer
 */
export function useTimeLeft(timer) {
  const ms = Math.max((timer?.ms ?? 0) - useTimeSince(timer, timer !== null), 0);
  return { seconds: Math.ceil(ms / 1000), share: timer ? ms / timer.of : 1 };
}

/** @param {{ live: Live, left?: boolean, decimals?: number }} props `left` counts the frame's timer down instead */
export function PlayTime({ live: { frame, connected }, left, decimals }) {
  const since = useTimeSince(frame, frame.phase === "playing" && connected);
  const { ms: rest = 0, of = 0 } = frame.timer ?? {};
  const ms = left ? Math.ceil(Math.min(Math.max(rest - since, 0), of) / 1000) * 1000 : frame.clock + since;
  return <span role="timer">{duration(ms, decimals)}</span>;
}

/**
 * What is left of a match on a beat. During a countdown or a pause the frame's timer is another one, so it stands.
 * @param {{ live: Live }} props
 */
export function TimeLeft({ live }) {
  const { phase, active, boards } = live.frame;
  if (phase === "playing") return <PlayTime live={live} left />;
  const { beat } = boards[active];
  const left = beat?.limit ? Math.max(beat.limit - beat.due, 0) : 0;
  return <span role="timer">{duration(Math.ceil(left / 1000) * 1000)}</span>;
}

/** @param {{ pause: Pause }} props */
export function PauseButton({ pause: { held, holdable, hold, resume } }) {
  const [icon, label] = /** @type {["play" | "pause", string]} */ (held ? ["play", "Play on"] : ["pause", "Pause"]);
  return <Button icon={icon} label={label} disabled={!holdable} onClick={held ? resume : hold} />;
}

/**
 * What will end a paused contest, and when.
 * @param {{ live: Live }} props
 */
export function ForfeitWarning({ live: { header, frame } }) {
  const { seconds } = useTimeLeft(frame.timer);
  const { absent, begun, allowance } = frame.attendance;
  const you = header.you ?? 0;
  const left = count(seconds, "second");
  if (begun && absent.includes(you)) {
    return (
      <p class="small">
        Play within {left}, or the match is forfeit.{" "}
        {allowance !== null && allowance < LAST_PAUSES_MS && <strong>Your time for pauses is nearly used up.</strong>}
      </p>
    );
  }
  if (begun) return <p class="small">They forfeit unless they are back within {left}.</p>;
  if (!absent.includes(you)) return <p class="small">The match is called off in {duration(1000 * seconds)}.</p>;
  return (
    <p class="small">
      <Name header={header} seat={1 - you} /> {absent.length > 1 ? "is not ready yet." : "is ready, and waits for you."}
    </p>
  );
}

/** @param {{ timer: Timer | null }} props */
export function Countdown({ timer }) {
  const seconds = Math.max(useTimeLeft(timer).seconds, 1);
  useEffect(() => playNotes([{ pitch: seconds === 1 ? 14 : 7, ms: 180 }]), [seconds]);
  return (
    <p key={seconds} class="countdown" role="timer">
      {seconds}
    </p>
  );
}

/**
 * @param {object} props
 * @param {Timer | null} props.timer null between turns
 * @param {boolean} props.running
 * @param {ComponentChildren} [props.children] said between turns
 */
export function TurnClock({ timer, running, children }) {
  const left = useTimeLeft(timer);
  // While the last move plays out, the timer holds more than a whole turn, and the clock stands.
  const [standing, share] = [left.share > 1, Math.min(left.share, 1)];
  const seconds = Math.min(left.seconds, Math.ceil((timer?.of ?? 0) / 1000));
  const urgent = running && timer !== null && seconds <= URGENT_SECONDS;
  useEffect(() => {
    if (urgent && seconds > 0) playNotes([{ pitch: 19, ms: 70, volume: 0.5 }]);
  }, [urgent, seconds]);
  if (children && running && !timer) return <p class="turn-clock rivals-turn">{children}</p>;
  return (
    <div
      class={`turn-clock ${urgent ? "urgent" : ""} ${running ? "" : "stopped"} ${standing ? "standing" : ""}`}
      role="timer"
      aria-label="Time left for this move"
    >
      <div class="meter" style={{ "--share": share }} />
      <b>
        {standing && <Icon name="pause" />}
        {timer && `${seconds} s`}
      </b>
    </div>
  );
}
