import { useEffect, useState } from "preact/hooks";

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** @type {number | undefined} how far the server's clock is ahead of this device's */
let ahead;

/**
 * Milliseconds until a moment, by the server's clock.
 * @param {string} moment
 * @param {string} now the server's time when it made this page
 */
export function useTimeUntil(moment, now) {
  ahead ??= Date.parse(now) - Date.now();
  const [, setTicks] = useState(0);
  useEffect(() => {
    const interval = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(interval);
  }, []);
  return Math.max(Date.parse(moment) - Date.now() - ahead, 0);
}

/** @param {number} ms */
export function timeLeft(ms) {
  const [seconds, minutes] = [Math.floor(ms / 1000), Math.floor(ms / MINUTE_MS)];
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}

/**
 * When a challenge closes: in how long, and at what time on the visitor's own clock.
 * @param {{ at: string, now: string }} props
 */
export function Closing({ at, now }) {
  const left = useTimeUntil(at, now);
  const date = left > DAY_MS ? /** @type {const} */ ("medium") : undefined;
  const local = new Date(at).toLocaleString(undefined, { dateStyle: date, timeStyle: "short" });
  return (
    <span role="timer">
      Closes in <b>{timeLeft(left)}</b>, at <time dateTime={at}>{local}</time> your time.
    </span>
  );
}
