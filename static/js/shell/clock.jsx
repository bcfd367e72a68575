import { useEffect, useMemo, useState } from "preact/hooks";
import { playNotes } from "./sound.js";

/** @import { Timer } from "../net/protocol" */

const TICK_MS = 100;
const URGENT_SECONDS = 2;

/**
 * Runs a frame's timer down between frames. The server alone decides what happens at zero.
 * @param {Timer | null} timer
 */
export function useTimeLeft(timer) {
  const deadline = useMemo(() => performance.now() + (timer?.ms ?? 0), [timer]);
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!timer) return;
    const interval = setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(interval);
  }, [timer === null]);
  const ms = Math.min(Math.max(deadline - performance.now(), 0), timer?.ms ?? 0);
  return { seconds: Math.ceil(ms / 1000), share: timer ? ms / timer.of : 1 };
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

/** @param {{ timer: Timer | null, running: boolean }} props the timer is null between turns */
export function TurnClock({ timer, running }) {
  const { seconds, share } = useTimeLeft(timer);
  const urgent = running && timer !== null && seconds <= URGENT_SECONDS;
  useEffect(() => {
    if (urgent && seconds > 0) playNotes([{ pitch: 19, ms: 70, volume: 0.5 }]);
  }, [urgent, seconds]);
  return (
    <div
      class={`turn-clock ${urgent ? "urgent" : ""} ${running ? "" : "stopped"}`}
      role="timer"
      aria-label="Time left for this move"
    >
      <div class="meter" style={{ "--share": share }} />
      <b>{timer && `${seconds} s`}</b>
    </div>
  );
}
