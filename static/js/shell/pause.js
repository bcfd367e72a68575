import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { isBetweenPeople, runsByItself, useAway } from "../net/live.js";
import { useTabShown } from "./attention.js";
import { toast } from "./messages.js";

/** @import { Live } from "../net/live.js" */

/** @typedef {ReturnType<typeof usePause>} Pause */

const SHORTEST_PAUSE_MS = 5000;

/**
 * Whether the person is at their board, which the server is told. A turn-based match goes on as soon as they
 * are back; a real-time one is held until they say so, since it would not wait for them to find the keys.
 * Between two people any match is held until it begins.
 * @param {Live} live
 * @param {boolean} heldAtFirst
 */
export function usePause(live, heldAtFirst) {
  const { header, frame, connected } = live;
  const hidden = !useTabShown();
  const [wanted, setWanted] = useState(heldAtFirst);
  const { absent, begun, allowance } = frame.attendance;
  const holdable = (runsByItself(header) || !begun) && frame.phase !== "over";
  const interrupted = hidden || !connected;
  useEffect(() => {
    if (interrupted) setWanted(true);
  }, [interrupted]);

  const isMissed = isBetweenPeople(header) && absent.some((seat) => seat === header.you);
  useLayoutEffect(() => {
    if (isMissed) setWanted(true);
  }, [isMissed]);

  function hold() {
    const wouldForfeit = frame.phase === "playing" && allowance !== null && allowance < SHORTEST_PAUSE_MS;
    if (wouldForfeit) toast("You have no time left for pauses.");
    else setWanted(true);
  }

  const held = holdable && (wanted || interrupted);
  useAway(live, held || hidden);
  return {
    held,
    holdable,
    running: frame.phase === "playing" && !held,
    hold,
    resume: () => setWanted(interrupted),
  };
}
