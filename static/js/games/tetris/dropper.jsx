import { useLayoutEffect, useRef } from "preact/hooks";
import { Deck } from "./deck.jsx";
import { boundsOf, WIDTH } from "./field.js";

/** @import { Choice } from "../../net/protocol" */
/** @import { ControlsProps } from "../game" */
/** @import { Key, Placed } from "./shapes" */

/** @type {Key[]} */
const SIMPLE_KEYS = ["left", "right", "cw", "ccw", "drop"];
const START = { turns: 0, middle: WIDTH / 2 - 0.25 };

/** @param {Choice} choice */
const rotationOf = ({ events }) => /** @type {Placed} */ (events).rotation ?? 0;

/** @param {Choice} choice */
function middleOf({ events }) {
  const { left, right } = boundsOf(/** @type {Placed} */ (events).cells);
  return (left + right) / 2;
}

/**
 * The choice that is turned so many times, and nearest to being centred on `middle`.
 * @param {Choice[]} choices
 * @param {typeof START} wish
 * @returns {Choice | undefined}
 */
function nearest(choices, { turns, middle }) {
  const rotations = new Set(choices.map(rotationOf)).size;
  const turned = choices.filter((choice) => rotationOf(choice) === turns % rotations);
  return turned.toSorted((a, b) => Math.abs(middleOf(a) - middle) - Math.abs(middleOf(b) - middle))[0];
}

/**
 * The simple rules have no clock: the keys aim at one of the frame's choices, and a drop plays it.
 * @param {ControlsProps} props
 */
export function Dropper({ board, play, aim, children }) {
  const wish = useRef(START);
  const aimed = () => nearest(board.choices, wish.current);
  useLayoutEffect(() => aim(aimed()?.action ?? null), [board.choices]);

  /** @param {Key} key */
  function press(key) {
    const before = aimed();
    if (!before) return false;
    const { turns, middle } = wish.current;
    if (key === "drop") {
      wish.current = START;
      play(before.action);
      return true;
    }
    if (key === "cw" || key === "ccw") wish.current = { middle, turns: turns + (key === "cw" ? 1 : 3) };
    if (key === "left" || key === "right")
      wish.current = { turns, middle: middleOf(before) + (key === "left" ? -1 : 1) };
    aim(aimed()?.action ?? null);
    return aimed() !== before;
  }

  return (
    <Deck keys={SIMPLE_KEYS} press={press} running={board.turn.length > 0}>
      {children}
    </Deck>
  );
}
