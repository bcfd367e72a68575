import { BoardView, byMoves } from "../shell/board.jsx";
import { useGame } from "../shell/context.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Marks } from "../games/game" */
/** @import { Board, Header } from "../net/protocol" */

/**
 * A board that somebody else plays.
 * @param {object} props
 * @param {Header} props.header
 * @param {Board} props.board
 * @param {Marks | null} props.marks
 * @param {number | null} [props.pace] moves a second, where they are regular
 * @param {boolean} [props.still] it jumps from move to move, unless it glides on a beat
 * @param {ComponentChildren} [props.children]
 */
export function MovingBoard({ header, board, marks, pace, still, children }) {
  const { ui } = useGame();
  const hurried = pace ? Math.min(500 / pace, ui.stages ? Infinity : ui.moveMs) : undefined;
  const glide = header.kind === "watch" && pace ? 1000 / pace : board.beat?.tick;
  // Garbage, and each player's choice on a beat, are steps that may come in one frame with a move.
  const scene = board.beat || header.layout === "timed" ? byMoves(board) : board;
  return (
    <BoardView ui={ui} scene={scene} marks={marks} ms={board.beat ? glide : still ? 0 : hurried}>
      {children}
    </BoardView>
  );
}
