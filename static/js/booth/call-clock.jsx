import { useTimeLeft } from "../shell/clock.jsx";

/** @import { Timer } from "../net/protocol" */

/** @param {{ timer: Timer | null }} props */
export function CallClock({ timer }) {
  const { seconds, share } = useTimeLeft(timer);
  return (
    <div class="call-clock" role="timer" aria-label="Time left to say ready">
      <div class="meter" style={{ "--share": share }} />
      <b>{seconds} s</b>
    </div>
  );
}
