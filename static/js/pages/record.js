import { useEffect, useRef } from "preact/hooks";
import { useGame } from "../shell/context.js";
import { presetOf } from "../shell/presets.jsx";
import { parseSpec, shortSpec } from "../shell/spec.js";
import { recall, remember } from "../shell/storage.js";

/** @import { Live } from "../net/live.js" */

/** @typedef {ReturnType<typeof useRecord>} SoloRecord */

/**
 * The record as it stood when the page opened, or 0.
 * @param {{ name: string }} game
 * @param {string} spec without the options that are at their defaults
 * @param {number} ordinaryBest
 */
export const bestOn = (game, spec, ordinaryBest) =>
  spec === game.name ? ordinaryBest : Number(recall(`best.${spec}`)) || 0;

/**
 * The visitor's best under this game's options: a score, or in a race against the clock a time in milliseconds.
 * The server knows the best under the default options, and this browser keeps those under any others.
 * @param {Live} live
 * @param {{ current: number }} ordinaryBest raised here, so that it carries over to the next game
 */
export function useRecord({ header, frame }, ordinaryBest) {
  const game = useGame();
  const spec = shortSpec(game, parseSpec(header.game).options);
  const preset = presetOf(game, game.ui.presets?.play, header.game);
  const ordinary = spec === game.name;
  const before = useRef(bestOn(game, spec, ordinaryBest.current)).current;

  const timed = preset?.finished !== undefined;
  const finished = frame.phase === "over" && (preset?.finished?.(frame.boards[0].view) ?? false);
  const reached = useRef(before);
  if (timed && finished && !frame.assisted) reached.current = Math.min(reached.current || Infinity, frame.clock);
  // A score can fall, so the peak of this game is not kept.
  if (!timed) reached.current = Math.max(before, frame.counted_score ?? 0);
  const best = reached.current;

  useEffect(() => {
    if (ordinary) ordinaryBest.current = best;
    else if (best !== (Number(recall(`best.${spec}`)) || 0)) remember(`best.${spec}`, String(best));
  }, [best]);
  return { best, timed, finished, broken: best !== before };
}
