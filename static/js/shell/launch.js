import { useState } from "preact/hooks";
import { createMatch, LeftQueue } from "../net/api.js";
import { useLive } from "../net/live.js";
import { setQuery, useQuery, wholeNumber } from "./query.js";
import { shortSpec } from "./spec.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Catalogue, NewMatch } from "../net/protocol" */
/** @import { Changes } from "./query.js" */
/** @import { Options } from "./spec.js" */

/**
 * The game, seed and position that a page's settings ask for.
 * @param {Catalogue} game
 * @param {Options} settings
 */
export function startOf(game, settings) {
  return {
    game: shortSpec(game, settings),
    // -1 has the server say what a seed must be.
    seed: settings.seed ? (wholeNumber(settings.seed) ?? -1) : undefined,
    position: settings.position,
  };
}

/** The match named by `?match=`, and a way to start another in its place. */
export function useLaunch() {
  const query = useQuery();
  const { live, error } = useLive(query.match ?? null);
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  // Settings that do not work leave the match on screen, with the form that can mend them.
  const [mistake, setMistake] = useState(/** @type {Refusal | null} */ (null));
  const [starting, setStarting] = useState(false);

  /**
   * @param {NewMatch} request
   * @param {Changes} [settings] written to the query string with the new match's id
   * @param {() => void} [onLeave] called once the new match exists, while the old one is still joined
   * @returns {Promise<string | undefined>} that id
   */
  async function launch(request, settings = {}, onLeave = undefined) {
    if (starting) return;
    setStarting(true);
    setMistake(null);
    const match = await createMatch(request).then(
      (id) => {
        onLeave?.();
        setQuery({ ...settings, match: id });
        return id;
      },
      (reason) => {
        if (live && reason instanceof LeftQueue) return;
        if (live && reason.status === 400 && !("rung" in request)) return void setMistake(reason);
        setRefusal(reason);
        setQuery({ ...settings, match: null });
      },
    );
    setStarting(false);
    return match;
  }

  return { live, error: refusal ?? error, mistake, launch };
}
