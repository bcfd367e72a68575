import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useGame } from "./context.js";
import { capitalise } from "./format.js";
import { announce } from "./messages.js";
import { keyFor } from "./seats.jsx";
import { playNotes } from "./sound.js";

/** @import { Board } from "../net/protocol" */
/** @import { Scene } from "./board.jsx" */

/**
 * Sounds each move as it starts. Any notes that the server's account adds to a predicted move follow in their time.
 * @param {Scene} scene
 * @param {boolean} [predicted]
 */
export function useSounds({ view, last, step = 0 }, predicted = false) {
  const { ui, tables } = useGame();
  const heard = useRef({ step, notes: Infinity, at: 0 });
  useLayoutEffect(() => {
    if (step !== heard.current.step) {
      heard.current = { step, notes: step > heard.current.step ? 0 : Infinity, at: performance.now() };
    }
    const notes = last ? ui.sound(view, last.events, tables) : [];
    const late = Math.round(performance.now() - heard.current.at);
    playNotes(
      notes.slice(heard.current.notes).map((note) => ({ ...note, after: Math.max((note.after ?? 0) - late, 0) })),
    );
    heard.current.notes = Math.max(heard.current.notes, notes.length);
  }, [step, predicted]);
}

/**
 * Tells screen readers what each move did, once the server has said.
 * @param {Board} board
 * @param {boolean} predicted
 * @param {number} [player] whose score to tell
 */
export function useNarration({ view, last, step, stats }, predicted, player = 0) {
  const { ui } = useGame();
  useEffect(() => {
    if (predicted) return;
    const score = stats[keyFor(player, "score", stats)];
    announce(last ? `${capitalise(last.label)}. ${ui.narrate(view, last.events)} Score ${score}.` : ui.describe(view));
  }, [step, predicted]);
}
