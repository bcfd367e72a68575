import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useGame } from "../../shell/context.js";
import { useKeys, useSwipe } from "../../shell/input.js";
import { announce } from "../../shell/messages.js";
import { playNotes } from "../../shell/sound.js";
import { reducedMotion } from "../../shell/theme.js";
import { FALLS_AT, lengthOf, startOf } from "./cascade.js";
import { LevelCells } from "./cells.jsx";
import { cellsWithin, neighbour, swapAction } from "./grid.js";
import { REFUSAL } from "./sound.js";

/** @import { Board } from "../../net/protocol" */
/** @import { Direction } from "../../shell/input.js" */
/** @import { ControlsProps } from "../game" */
/** @import { Events, Gesture, Tables, View } from "./shapes" */

const DRAG_PX = 12;

/**
 * Whether the board's last move is still playing out, and the tiles that the player can see meanwhile.
 * @param {Board} board
 */
function useCascade({ step, last, view }) {
  const tables = /** @type {Tables} */ (useGame().tables);
  const { cells } = /** @type {View} */ (view);
  const latest = useRef({ step, began: -Infinity, before: cells, cells });
  if (step !== latest.current.step) {
    const animated = step === latest.current.step + 1 && !reducedMotion();
    latest.current = { step, began: animated ? performance.now() : -Infinity, before: latest.current.cells, cells };
  }
  latest.current.cells = cells;
  const { began, before } = latest.current;
  const events = /** @type {Events | undefined} */ (last?.events);
  const restsAt = events ? began + lengthOf(events, tables) : 0;

  const [rested, setRested] = useState(0);
  const busy = restsAt > Math.max(performance.now(), rested);
  useLayoutEffect(() => {
    const timer = busy ? setTimeout(() => setRested(restsAt), restsAt - performance.now()) : 0;
    return () => clearTimeout(timer);
  }, [restsAt]);

  function inSight() {
    const fallen = events?.waves.findLast((_, wave) => began + startOf(tables, wave + FALLS_AT) < performance.now());
    return busy ? (fallen?.cells ?? before) : cells;
  }
  return { busy, inSight };
}

/**
 * A swap made during a cascade waits for its end. It is then played only if it still moves the same two tiles and
 * makes a match, so that a move is never spent on something that the player did not see.
 * @param {ControlsProps} props
 */
function useSwapper({ board, player, play, gesture }) {
  const view = /** @type {View} */ (board.view);
  const { busy, inSight } = useCascade(board);
  const [picked, pick] = useState(/** @type {number | null} */ (null));
  const [held, hold] = useState(/** @type {{ swap: [number, number], tiles: number[] } | null} */ (null));
  const [refused, refuse] = useState(/** @type {Gesture["refused"]} */ (null));
  const ready = !busy && board.choices.length > 0;
  /** @param {[number, number]} swap */
  const choiceOf = (swap) => board.choices.find(({ action }) => action === swapAction(...swap));

  useLayoutEffect(() => {
    if (!held || (!ready && (busy || board.turn.length === 0 || board.turn.includes(player)))) return;
    hold(null);
    const choice = choiceOf(held.swap);
    const same = held.swap.every((cell) => view.cells[cell] === held.tiles[cell]);
    if (choice && same && /** @type {Events} */ (choice.events).waves.length > 0) play(choice.action);
  }, [held, ready, busy]);
  useLayoutEffect(() => pick(null), [board.step]);
  const shown = held?.swap ?? (picked === null ? [] : [picked]);
  useLayoutEffect(() => gesture({ picked: shown, refused }), [String(shown), refused]);

  /** @param {[number, number]} cells */
  function swap(...cells) {
    pick(null);
    if (!ready) return hold({ swap: cells, tiles: inSight() });
    const choice = choiceOf(cells);
    if (choice) return play(choice.action);
    refuse({ swap: cells, at: performance.now() });
    playNotes(REFUSAL);
    announce("That swap would match nothing.");
  }
  return { picked, pick, swap };
}

/** @param {ControlsProps} props */
export function Controls(props) {
  const { board, player, children } = props;
  const view = /** @type {View} */ (board.view);
  const { picked, pick, swap } = useSwapper(props);
  const grabbed = useRef(/** @type {number | null} */ (null));
  const dragged = useRef(false);

  /** @type {(cell: number, direction: Direction) => void} */
  function push(cell, direction) {
    const other = neighbour(view, cell, direction);
    if (other !== null && !view.fixed.includes(cell)) swap(cell, other);
  }
  /** @param {number} cell */
  function tap(cell) {
    if (dragged.current) return;
    if (picked !== null && swapAction(picked, cell) !== null) swap(picked, cell);
    else pick(cell === picked ? null : cell);
  }
  /** @type {(cell: number, direction: Direction, event: KeyboardEvent) => boolean} */
  function steer(cell, direction, { shiftKey, repeat }) {
    const from = picked ?? (shiftKey ? cell : null);
    if (from !== null && !repeat) push(from, direction);
    return from !== null;
  }
  useKeys({ Escape: () => pick(null) });
  const swipe = useSwipe(
    (direction) => {
      dragged.current = true;
      if (grabbed.current !== null) push(grabbed.current, direction);
    },
    false,
    DRAG_PX,
  );
  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  function grab(event) {
    const buttons = [...event.currentTarget.querySelectorAll(".cells button")];
    grabbed.current = cellsWithin(view)[buttons.indexOf(/** @type {Element} */ (event.target))] ?? null;
    dragged.current = false;
    swipe.onPointerDown(event);
  }

  const theirs = (view.scores?.length ?? 1) > 1 && board.turn.length > 0 && !board.turn.includes(player);
  const over = board.turn.length === 0;
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the buttons within it take the keys */}
      <div class="surface" {...swipe} onPointerDown={grab} onKeyDown={() => Object.assign(dragged, { current: false })}>
        {children}
        {!over && <LevelCells view={view} picked={picked === null ? [] : [picked]} onPick={tap} onSteer={steer} />}
      </div>
      <p class="controls">
        {(view.scores?.length ?? 1) > 1 && !over && (
          <strong class={`tag ${theirs ? "" : "accent"}`}>{theirs ? "Their move" : "Your move"}</strong>
        )}
        <span class="with-keys">
          Drag a tile to line up three, or use the arrows and <kbd>Enter</kbd>.
        </span>
        <span class="with-touch">Drag a tile to line up three, or tap two.</span>
      </p>
    </>
  );
}
