import { useEffect, useState } from "preact/hooks";
import { runsByItself, useAway } from "../net/live.js";

/** @import { Live } from "../net/live.js" */

/** @typedef {ReturnType<typeof usePause>} Pause */

function useHidden() {
  const [hidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const onChange = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, []);
  return hidden;
}

/**
 * Whether the person is at their board, which the server is told. A turn-based match goes on as soon as they
 * are back; a real-time one is held until they say so, since it would not wait for them to find the keys.
 * @param {Live} live
 * @param {boolean} heldAtFirst
 */
export function usePause(live, heldAtFirst) {
  const { header, frame, connected } = live;
  const hidden = useHidden();
  const [wanted, setWanted] = useState(heldAtFirst);
  const holdable = runsByItself(header) && frame.phase !== "over";
  const interrupted = hidden || !connected;
  useEffect(() => {
    if (interrupted) setWanted(true);
  }, [interrupted]);

  const held = holdable && (wanted || interrupted);
  useAway(live, held || hidden);
  return {
    held,
    holdable,
    running: frame.phase === "playing" && !held,
    hold: () => setWanted(true),
    resume: () => setWanted(interrupted),
  };
}
