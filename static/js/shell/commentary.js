import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useGame } from "./context.js";
import { capitalise } from "./format.js";
import { announce } from "./messages.js";
import { playNotes } from "./sound.js";

/** @import { Board } from "../net/protocol" */
/** @import { Scene } from "./board.jsx" */

/**
 * Sounds each move as it starts.
 * @param {Scene} scene
 */
export function useSounds({ view, last, step = 0 }) {
  const { ui } = useGame();
  const heard = useRef(step);
  useLayoutEffect(() => {
    if (last && step > heard.current) playNotes(ui.sound(view, last.events));
    heard.current = step;
  }, [step]);
}

/**
 * Tells screen readers what each move did, once the server has said.
 * @param {Board} board
 * @param {boolean} predicted
 */
export function useNarration({ view, last, step, stats }, predicted) {
  const { ui } = useGame();
  useEffect(() => {
    if (predicted) return;
    announce(
      last ? `${capitalise(last.label)}. ${ui.narrate(view, last.events)} Score ${stats.score}.` : ui.describe(view),
    );
  }, [step, predicted]);
}
