import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { io } from "socket.io-client";
import { Refusal } from "./api.js";
import { server } from "./server.js";

/** @import { Frame, Header } from "./protocol" */

/**
 * @typedef {object} Live
 * @property {Header} header a new object after every join
 * @property {Frame} frame
 * @property {boolean} connected
 */

const ACK_TIMEOUT_MS = 8000;
const RETRY_MS = 1000;
export const socket = io({
  transports: ["websocket"],
  autoConnect: false,
  reconnectionDelay: 300,
  reconnectionDelayMax: 3000,
});

socket.on("restarting", () => {
  server.isRestarting = true;
});
socket.on("connect", () => {
  server.isRestarting = false;
});
socket.on("disconnect", (reason) => {
  // The client retries by itself after every other kind of disconnect.
  if (reason === "io server disconnect") setTimeout(() => socket.connect(), RETRY_MS);
});
socket.on("connect_error", () => {
  // Likewise, it gives up when a server that is stopping turns it away.
  if (!socket.active) setTimeout(() => socket.connect(), RETRY_MS);
});

/**
 * Sends an event, as a rule about the joined match. Nothing is buffered while offline: it would arrive out of date.
 * @param {string} event
 * @param {object} [message]
 */
export async function send(event, message = {}) {
  if (!socket.connected) throw new Refusal("Not connected. Try again in a moment.");
  const answer = await socket
    .timeout(ACK_TIMEOUT_MS)
    .emitWithAck(event, message)
    .catch(() => ({ error: "The server did not answer." }));
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/**
 * Joins a match, and joins it again after every reconnect. Until the first frame of a new match arrives,
 * `live` is still the previous one, so that a rematch does not blank the screen.
 * @param {string | null} match
 */
export function useLive(match) {
  const [live, setLive] = useState(/** @type {Live | null} */ (null));
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));

  useEffect(() => {
    setError(null);
    if (!socket.active) socket.connect();
    if (match === null) return;
    let left = false;
    let wasJoined = false;
    /** @type {Header | null} */
    let header = null;
    /** @type {Frame | null} */
    let newest = null;

    // A frame can overtake the acknowledgement of `join`, so the newest is kept until there is a header.
    /** @param {Frame} frame */
    const onFrame = (frame) => {
      if (left || frame.match !== match) return;
      if (newest === null || frame.seq > newest.seq) newest = frame;
      if (header) setLive({ header, frame: newest, connected: true });
    };
    let retry = 0;
    const join = async () => {
      clearTimeout(retry);
      header = newest = null;
      try {
        const joined = await send("join", { match });
        header = joined.header;
        wasJoined = true;
        setError(null);
        onFrame(joined.frame);
      } catch (refusal) {
        if (!socket.connected || left) return;
        const { message } = /** @type {Refusal} */ (refusal);
        const passing = /try again in a moment/i.test(message);
        if (passing) retry = setTimeout(join, RETRY_MS);
        // A match that is on screen stays there, shown as reconnecting.
        if (!passing || !wasJoined) setError(new Refusal(message));
      }
    };
    const onDisconnect = () => setLive((before) => before && { ...before, connected: false });
    const onUnreachable = () => {
      if (!wasJoined) setError(new Refusal("The live connection cannot be opened. Still trying."));
    };

    socket.on("connect", join).on("frame", onFrame).on("disconnect", onDisconnect).on("connect_error", onUnreachable);
    if (socket.connected) join();
    return () => {
      left = true;
      clearTimeout(retry);
      socket.off("connect", join).off("frame", onFrame);
      socket.off("disconnect", onDisconnect).off("connect_error", onUnreachable);
    };
  }, [match]);

  return { live: match === null ? null : live, error };
}

/**
 * Whether a person's board goes on without waiting for them.
 * @param {Header} header
 */
export const runsByItself = (header) => header.real_time || header.ticks;

/** @param {Header} header */
export const isBetweenPeople = ({ seats }) => seats.filter(({ agent, bot }) => agent === null && !bot).length === 2;

/**
 * Whether a match has ended, and was not called off before its first move.
 * @param {Frame} frame
 */
export const hasReplay = ({ result, length }) => result !== null && (!result.void || length > 0);

/**
 * Tells the server whether this tab's person is at the board, now and after every reconnect.
 * @param {Live} live
 * @param {boolean} away
 */
export function useAway({ header, frame }, away) {
  const onTheClock = header.you !== null && (header.seats.length > 1 || runsByItself(header)) && frame.phase !== "over";
  useLayoutEffect(() => {
    // If this is lost, so is the connection, which pauses the match anyway.
    if (onTheClock) send("away", { away }).catch(() => {});
  }, [header, onTheClock, away]);
}
