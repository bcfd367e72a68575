import { useEffect, useState } from "preact/hooks";
import { send, socket } from "../net/live.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { RunEvent, RunWithPoints } from "../net/training" */

/** @typedef {Record<string, RunWithPoints | null | undefined>} Followed by id: null once known to be gone */

export const MOST_FOLLOWED = 6;
const RETRY_MS = 2000;

/**
 * Follows these runs, and again after every reconnect. The first is the one whose exhibition is sent.
 * @param {string[]} ids
 */
export function useFollowed(ids) {
  const [followed, setFollowed] = useState(/** @type {Followed} */ ({}));
  const [connected, setConnected] = useState(true);
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));

  useEffect(() => {
    let left = false;
    let retry = 0;
    /** @type {Followed} */
    let held = {};
    /**
     * News can overtake the acknowledgement of `follow`, so it waits here for that.
     * @type {RunEvent[] | null}
     */
    let early = null;

    /** @param {RunEvent} news */
    function onNews(news) {
      if (early) return void early.push(news);
      const before = held[news.run.id];
      if (!before) return;
      if (news.first > before.points.length) return void follow();
      const points = news.points.length > 0 ? [...before.points.slice(0, news.first), ...news.points] : before.points;
      held = { ...held, [news.run.id]: { run: { ...before.run, ...news.run }, points } };
      setFollowed(held);
    }

    async function follow() {
      clearTimeout(retry);
      early = [];
      try {
        /** @type {{ runs: RunWithPoints[] }} */
        const { runs } = await send("follow", { runs: ids });
        if (left) return;
        held = Object.fromEntries(ids.map((id) => [id, runs.find(({ run }) => run.id === id) ?? null]));
        setFollowed(held);
        setConnected(true);
        setError(null);
        const overtakers = early ?? [];
        early = null;
        overtakers.forEach(onNews);
      } catch (refusal) {
        if (left || !socket.connected) return;
        setError(/** @type {Refusal} */ (refusal));
        retry = setTimeout(follow, RETRY_MS);
      }
    }

    const onLost = () => setConnected(false);
    socket.on("connect", follow).on("run", onNews).on("disconnect", onLost).on("connect_error", onLost);
    if (socket.connected) follow();
    else if (!socket.active) socket.connect();
    return () => {
      left = true;
      clearTimeout(retry);
      socket.off("connect", follow).off("run", onNews).off("disconnect", onLost).off("connect_error", onLost);
    };
  }, [ids.join()]);

  return { followed, connected, error };
}
