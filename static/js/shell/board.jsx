import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { mountCanvas } from "./canvas.js";
import { GameContext, useGame } from "./context.js";
import { reducedMotion } from "./theme.js";

/** @import { ComponentChildren } from "preact" */
/** @import { GameUi, Marks } from "../games/game" */
/** @import { Board, Events, View } from "../net/protocol" */

/** @typedef {{ view: View, step?: number, last?: { events: Events } | null }} Scene a Board, or just a view */

const MOVE_MS = 110;

/**
 * A board as a scene that counts moves, for where one move can be several steps.
 * @param {Board} board
 * @returns {Scene}
 */
export const byMoves = (board) => ({ ...board, step: board.stats.moves });

/**
 * A game's canvas. A scene one step on from the last is animated from its events; any other is jumped to.
 * @param {object} props
 * @param {GameUi} props.ui
 * @param {Scene} props.scene
 * @param {Marks | null} [props.marks]
 * @param {number[]} [props.lit]
 * @param {Events} [props.aim] of the choice that the controls are aimed at
 * @param {Board} [props.confirmed] the server's board, where the scene runs ahead of it
 * @param {number} [props.ms] how long a move takes; by default, one that has stages takes its own time
 * @param {ComponentChildren} [props.children] laid over the board
 */
export function BoardView({ ui, scene, marks = null, lit = [], aim = null, confirmed, ms, children }) {
  const tables = useContext(GameContext)?.tables;
  const element = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const canvas = useRef(/** @type {ReturnType<typeof mountCanvas> | null} */ (null));
  const shown = useRef(/** @type {Scene | null} */ (null));

  useLayoutEffect(() => {
    if (element.current) canvas.current = mountCanvas(element.current, ui.createPainter(tables));
    return canvas.current?.destroy;
  }, []);

  useLayoutEffect(() => {
    const duration = reducedMotion() ? 0 : (ms ?? (ui.stages ? Infinity : MOVE_MS));
    const follows = shown.current?.step !== undefined && scene.step === shown.current.step + 1;
    const told = scene.step === shown.current?.step ? scene.last?.events : undefined;
    if (follows && scene.last) canvas.current?.painter.animate(scene.view, scene.last.events, duration);
    else if (scene.view !== shown.current?.view) canvas.current?.painter.set(scene.view, duration, told);
    shown.current = scene;
    canvas.current?.update({ marks, lit, aim });
  }, [scene.view, scene.step, JSON.stringify([marks, lit, aim])]);

  const stepAtFirst = useRef(confirmed?.step).current;
  useLayoutEffect(() => {
    if (!confirmed?.last || confirmed.step === stepAtFirst) return;
    canvas.current?.painter.confirm?.(confirmed.last.events);
    canvas.current?.update({ marks, lit, aim });
  }, [confirmed?.step]);

  return (
    <div class="board" style={{ aspectRatio: String(ui.aspect(scene.view)) }}>
      <canvas ref={element} role="img" aria-label={ui.describe(scene.view)} />
      {children}
    </div>
  );
}

/**
 * A small, still board.
 * @param {{ view: View, lit?: number[] }} props
 */
export function MiniBoard({ view, lit }) {
  return <BoardView ui={useGame().ui} scene={{ view }} lit={lit} ms={0} />;
}
