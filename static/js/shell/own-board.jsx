import { useEffect, useRef } from "preact/hooks";
import { useMover } from "../net/mover.js";
import { BoardView } from "./board.jsx";
import { useGame } from "./context.js";
import { capitalise } from "./format.js";
import { announce } from "./messages.js";
import { playNotes } from "./sound.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Marks } from "../games/game" */
/** @import { Live } from "../net/live.js" */
/** @import { Board } from "../net/protocol" */

/**
 * Sounds each move as it starts, and tells screen readers what it did once the server has said.
 * @param {Board} board
 * @param {boolean} predicted
 */
function useCommentary({ view, last, step, stats }, predicted) {
  const { ui } = useGame();
  const heard = useRef(step);
  useEffect(() => {
    if (last && step > heard.current) playNotes(ui.sound(view, last.events));
    heard.current = step;
  }, [step]);

  useEffect(() => {
    if (predicted) return;
    announce(
      last ? `${capitalise(last.label)}. ${ui.narrate(view, last.events)} Score ${stats.score}.` : ui.describe(view),
    );
  }, [step, predicted]);
}

/**
 * The board that the visitor plays on, inside the game's controls. Give each match and board its own `key`.
 * @param {object} props
 * @param {Live} props.live
 * @param {{ board: number, player: number }} props.place
 * @param {Marks | null} [props.marks] about the board of the latest frame
 * @param {ComponentChildren} props.children laid over the board
 */
export function OwnBoard({ live, place, marks, children }) {
  const { ui } = useGame();
  const { board, play } = useMover(live, place.board);
  const predicted = board !== live.frame.boards[place.board];
  useCommentary(board, predicted);
  return (
    <ui.Controls board={board} player={place.player} play={play}>
      <BoardView ui={ui} scene={board} marks={predicted ? null : marks}>
        {children}
      </BoardView>
    </ui.Controls>
  );
}
