// Making one move in a position that stands still, with each kind of game's own controls.

import { useMemo, useRef, useState } from "preact/hooks";
import { BoardView } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { capitalise } from "../shell/format.js";

/** @import { ComponentChildren, ComponentType } from "preact" */
/** @import { ControlsProps, Marks, OnBeat, RealTime } from "../games/game" */
/** @import { Board, Header } from "../net/protocol" */
/** @import { Attempt } from "./review" */

/**
 * @typedef {object} Props
 * @property {Board} board with its choices
 * @property {number} player
 * @property {Marks | null} marks
 * @property {(attempt: Attempt) => void} onTry
 * @property {ComponentChildren} [children] laid over the board
 */

/** @param {Props & { Controls: ComponentType<ControlsProps> }} props */
function TurnBased({ board, player, marks, onTry, Controls, children }) {
  const [aimed, aim] = useState(/** @type {number | null} */ (null));
  const [shown, gesture] = useState(/** @type {unknown} */ (null));
  /** @param {number | null} wanted */
  const offered = (wanted) => board.choices.find(({ action }) => action === wanted);
  /** @param {number} action */
  const play = (action) => offered(action) && onTry({ action });
  return (
    <Controls board={board} player={player} play={play} aim={aim} gesture={gesture}>
      <BoardView ui={useGame().ui} scene={{ view: board.view }} marks={marks} aim={offered(aimed)?.events ?? shown}>
        {children}
      </BoardView>
    </Controls>
  );
}

/**
 * Every key is pressed at time zero, so nothing falls or locks by itself.
 * @param {Props & { model: RealTime }} props
 */
function Timeless({ board, marks, onTry, model, children }) {
  const { ui, tables } = useGame();
  const turn = useMemo(() => model.begin(board.view, tables), []);
  const keys = useRef(/** @type {[number, string][]} */ ([])).current;
  const [view, setView] = useState(() => turn?.show() ?? board.view);

  /** @param {string} key */
  function press(key) {
    if (!turn?.press(0, key)) return false;
    keys.push([0, key]);
    if (turn.endedAt === null) setView(turn.show());
    else onTry({ keys });
    return true;
  }

  return (
    <model.Controls press={press} running>
      <BoardView ui={ui} scene={{ view }} marks={marks}>
        {children}
      </BoardView>
    </model.Controls>
  );
}

/**
 * A key makes the move of its name. The buttons also offer those that have no key, such as stopping.
 * @param {Props & { model: OnBeat }} props
 */
function OneStep({ board: { view, choices }, marks, onTry, model, children }) {
  /** @param {string} key */
  function press(key) {
    const choice = choices.find(({ label }) => label === key);
    if (choice) onTry({ action: choice.action });
  }
  return (
    <div class="one-step">
      <model.Controls press={press} running>
        <BoardView ui={useGame().ui} scene={{ view }} marks={marks}>
          {children}
        </BoardView>
      </model.Controls>
      <div class="actions">
        {choices.map(({ action, label }) => (
          <Button key={action} onClick={() => onTry({ action })}>
            {capitalise(label)}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** @param {Props & { header: Header }} props */
export function RetryBoard({ header, ...props }) {
  const { realTime, onBeat, Controls } = useGame().ui;
  if (header.ticks && onBeat) return <OneStep {...props} model={onBeat} />;
  if (header.real_time && realTime) return <Timeless {...props} model={realTime} />;
  return Controls && <TurnBased {...props} Controls={Controls} />;
}
