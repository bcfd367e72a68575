// A person who leaves a contest that counts has a minute to return, and every other page says so.

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "./button.jsx";
import { count } from "./format.js";
import { useQuery } from "./query.js";
import { recall, remember } from "./storage.js";

/** @import { Live } from "../net/live.js" */

const KEY = "waiting";
const AWAY_LIMIT_MS = 60_000;

/**
 * How long the visitor could now stay away from this match, or null if it does not count.
 * @param {Live} live
 */
function grace({ header, frame: { phase, timer, attendance } }) {
  const { allowance, begun, absent } = attendance;
  if (allowance === null || !begun || phase === "over") return null;
  const isAway = phase === "paused" && absent.some((seat) => seat === header.you);
  return isAway && timer ? { ms: timer.ms, isRunning: true } : { ms: Math.min(allowance, AWAY_LIMIT_MS) };
}

/**
 * Leaves a note for the other pages whenever this one goes out of sight.
 * @param {Live | null} live
 */
export function useWayBack(live) {
  const latest = useRef({ live, at: 0 });
  if (latest.current.live !== live) latest.current = { live, at: Date.now() };

  function note() {
    const { live: shown, at } = latest.current;
    if (!shown) return;
    const left = grace(shown);
    const match = shown.header.id;
    if (left && document.hidden) {
      const until = (left.isRunning ? at : Date.now()) + left.ms;
      remember(KEY, JSON.stringify({ match, until, href: location.href }));
    } else if (noted()?.match === match) remember(KEY, "");
  }
  useEffect(note, [live?.header, live?.frame.phase]);
  useEffect(() => {
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);
}

/** @returns {{ match: string, until: number, href: string } | null} */
const noted = () => JSON.parse(recall(KEY) || "null");

export function WayBack() {
  const [waiting, setWaiting] = useState(noted);
  const { match } = useQuery();
  const seconds = waiting ? Math.floor((waiting.until - Date.now()) / 1000) : 0;
  useEffect(() => {
    const reread = () => setWaiting(noted());
    const timer = seconds > 0 ? setTimeout(reread, 1000) : 0;
    addEventListener("storage", reread);
    return () => {
      clearTimeout(timer);
      removeEventListener("storage", reread);
    };
  }, [waiting]);
  if (!waiting || seconds <= 0 || match === waiting.match || location.pathname.endsWith(waiting.match)) return null;

  function letGo() {
    remember(KEY, "");
    setWaiting(null);
  }
  return (
    <aside class="way-back" aria-label="Your match is waiting">
      <p>
        <a href={waiting.href}>Go back to your match</a> within <span role="timer">{count(seconds, "second")}</span>, or
        you lose it.
      </p>
      <Button look="quiet" icon="close" label="Let it go" onClick={letGo} />
    </aside>
  );
}
