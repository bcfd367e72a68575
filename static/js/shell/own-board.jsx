import { useState } from "preact/hooks";
import { useMover } from "../net/mover.js";
import { BeatBoard } from "./beat-board.jsx";
import { BoardView } from "./board.jsx";
import { useNarration, useSounds } from "./commentary.js";
import { useGame } from "./context.js";
import { RealTimeBoard } from "./real-time-board.jsx";

/** @import { ComponentChildren, ComponentType } from "preact" */
/** @import { ControlsProps, Marks } from "../games/game" */
/** @import { Live } from "../net/live.js" */
/** @import { Pause } from "./pause.js" */

/**
 * @typedef {object} OwnBoardProps
 * @property {Live} live
 * @property {{ board: number, player: number }} place
 * @property {Pause} pause
 * @property {Marks | null} [marks] about the board of the latest frame
 * @property {{ current: number }} [ahead] kept at how many moves on screen the server has yet to confirm
 * @property {ComponentChildren} children laid over the board
 */

/** @param {OwnBoardProps & { Controls: ComponentType<ControlsProps> }} props */
function TurnBasedBoard({ live, place, marks, ahead, Controls, children }) {
  const { ui } = useGame();
  const { board, play } = useMover(live, place.board);
  const [aimed, aim] = useState(/** @type {number | null} */ (null));
  const [shown, gesture] = useState(/** @type {unknown} */ (null));
  const predicted = board !== live.frame.boards[place.board];
  if (ahead) ahead.current = Number(predicted);
  useSounds(board, predicted);
  useNarration(board, predicted, place.player);
  const choice = board.choices.find(({ action }) => action === aimed);
  // A resignation or a forfeit leaves somebody's turn on the board.
  const offered = live.frame.result ? { ...board, turn: [], choices: [] } : board;
  return (
    <Controls board={offered} player={place.player} play={play} aim={aim} gesture={gesture}>
      <BoardView ui={ui} scene={board} marks={predicted ? null : marks} aim={choice?.events ?? shown}>
        {children}
        {choice && (
          <p class="unseen" role="status">
            {choice.label}
          </p>
        )}
      </BoardView>
    </Controls>
  );
}

/**
 * The board that the visitor plays on, inside the game's controls. Give each match and board its own `key`.
 * @param {OwnBoardProps} props
 */
export function OwnBoard(props) {
  const { realTime, onBeat, Controls } = useGame().ui;
  if (props.live.header.ticks && onBeat) return <BeatBoard {...props} model={onBeat} />;
  if (props.live.header.real_time && realTime) return <RealTimeBoard {...props} model={realTime} />;
  return Controls && <TurnBasedBoard {...props} Controls={Controls} />;
}
