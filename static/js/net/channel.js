import { useEffect, useState } from "preact/hooks";
import { createReel } from "../shell/reel.js";
import { request, respond } from "./api.js";

/** @import { Clip, Shot } from "./channels" */
/** @import { Catalogue } from "./protocol" */

/** @typedef {"waiting" | "preparing" | "live" | "lost"} Reception */

// Everybody's clip ends at the same moment, so each browser asks for the next at a moment of its own.
const ASK_AHEAD_MS = 1200 + 3600 * Math.random();
const TOO_SOON_MS = 1000;
const RETRY_MS = 3000;

/**
 * Follows a game's shared stream while `wanted`. The server plays on only while somebody does.
 * @param {string} game
 * @param {boolean} wanted
 */
export function useChannel(game, wanted) {
  const [about, setAbout] = useState(/** @type {Catalogue | null} */ (null));
  const [shown, setShown] = useState(/** @type {{ board: Shot, clip: Clip } | null} */ (null));
  const [reception, setReception] = useState(/** @type {Reception} */ ("waiting"));

  useEffect(() => {
    if (!wanted) return;
    const reel = createReel(setShown);
    let [left, timer, last, known] = [false, 0, "", about];

    /** Returns how long to wait before asking again. */
    async function ask() {
      const [described, response] = await Promise.all([
        known ?? request(`/api/channels/${game}`),
        respond(`/api/channels/${game}/clip${last && `?after=${last}`}`),
      ]);
      /** @type {Clip | null} */
      const clip = response.status === 204 ? null : await response.json();
      if (left) return 0;
      known = described;
      setAbout(described);
      setReception(clip ? "live" : "preparing");
      if (!clip || clip.id === last) return clip ? TOO_SOON_MS : RETRY_MS;
      last = clip.id;
      return reel.add(clip, Number(response.headers.get("Qcade-Starts-In"))) - ASK_AHEAD_MS - performance.now();
    }

    async function follow() {
      const wait = await ask().catch(() => {
        if (!left) setReception("lost");
        return RETRY_MS;
      });
      if (!left) timer = setTimeout(follow, wait);
    }

    follow();
    return () => {
      left = true;
      clearTimeout(timer);
      reel.stop();
    };
  }, [game, wanted]);

  return { about, shown, reception };
}
