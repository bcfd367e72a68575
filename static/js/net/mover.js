import { useLayoutEffect, useState } from "preact/hooks";
import { isBetweenPeople, send } from "./live.js";

/** @import { Live } from "./live.js" */
/** @import { Board, Choice, Header } from "./protocol" */

const QUEUE_LIMIT = 3;

/**
 * The board as it will be once the server accepts a choice, less whatever chance adds.
 * @param {Board} board
 * @param {Choice} choice
 * @returns {Board}
 */
function predict(board, { action, label, events, view }) {
  const last = { player: board.turn[0], action, label, events };
  return { ...board, view, last, step: board.step + 1, version: board.version + 1, choices: [] };
}

/**
 * Plays a person's moves without waiting for the round trip. A move shows at once from the frame's `choices`;
 * moves made before the next frame wait in a short queue; a refused move falls back to the server's board.
 * @param {Live} live
 * @param {number} index the board that the person plays on
 */
export function useMover({ header, frame, connected }, index) {
  const [guess, setGuess] = useState(/** @type {{ header: Header, index: number, board: Board } | null} */ (null));
  const [queue, setQueue] = useState(/** @type {number[]} */ ([]));

  const confirmed = frame.boards[index];
  const ahead = guess?.header === header && guess.index === index && guess.board.version > confirmed.version;
  const board = ahead ? guess.board : confirmed;
  const open = connected && frame.phase === "playing";

  // This runs after the board has taken in the frame, so a queued move slides the tile that has just appeared.
  useLayoutEffect(() => {
    if (queue.length === 0) return;
    // Another person may answer seconds later, when a move made in haste is long forgotten.
    const awaitsRival = header.layout === "legs" && isBetweenPeople(header) && board.choices.length === 0;
    if (!open || awaitsRival) return setQueue([]);
    if (board.choices.length === 0) return;
    setQueue((waiting) => waiting.slice(1));
    const choice = board.choices.find(({ action }) => action === queue[0]);
    if (!choice) return;
    setGuess({ header, index, board: predict(board, choice) });
    send("move", { board: index, version: board.version, action: choice.action }).catch(() => {
      setGuess(null);
      setQueue([]);
    });
  }, [queue, board, open]);

  /** @param {number} action */
  const play = (action) => setQueue((waiting) => (waiting.length < QUEUE_LIMIT ? [...waiting, action] : waiting));
  return { board, play };
}
