import { Icon } from "../../shell/icon.jsx";
import { useGestures } from "./gestures.js";
import { ACTIONS, KEYS, keyName, useHandling } from "./handling.js";
import { useKeyboard } from "./keyboard.js";

/** @import { ComponentChildren } from "preact" */
/** @import { IconName } from "../../shell/icon.jsx" */
/** @import { Steering } from "./keyboard.js" */
/** @import { Key } from "./shapes" */

/** @type {Record<Key, IconName>} */
const ICONS = { left: "back", right: "forward", cw: "again", ccw: "unwind", down: "down", drop: "floor", hold: "swap" };

/** @type {Partial<Record<Key, string>>} a key with no word shares that of the next */
const BRIEFLY = { right: "move", ccw: "turn", down: "lower", drop: "drop", hold: "hold" };
/** @type {Key[]} those whose icons do not speak for themselves */
const CAPTIONED = ["hold", "down", "drop"];

/** @param {{ action: Key, most?: number }} props */
export function BoundKeys({ action, most }) {
  const codes = useHandling().keys[action].slice(0, most);
  return codes.map((code) => <kbd key={code}>{keyName(code)}</kbd>);
}

/** How to play, for the screen on which a game waits. */
export function Guide() {
  return (
    <>
      <dl class="guide with-keys">
        {KEYS.map((key) => (
          <div key={key}>
            <dt>{ACTIONS[key]}</dt>
            <dd>
              <BoundKeys action={key} />
            </dd>
          </div>
        ))}
      </dl>
      <p class="with-touch small">
        Use the buttons, or play on the board: drag to move, tap to turn, flick down to drop and up to hold.
      </p>
    </>
  );
}

/**
 * A board with every way of steering it: keys, gestures, and buttons on a touch screen.
 * @param {Steering & { keys?: Key[], children: ComponentChildren }} props `keys` are those that these rules have
 */
export function Deck({ keys = KEYS, children, ...steering }) {
  const { press, repeater } = useKeyboard(steering);
  /** @param {PointerEvent} event */
  const release = ({ pointerId }) => repeater.up(`finger ${pointerId}`);
  /** @param {Key} key */
  const handlersOf = (key) => ({
    /** @param {PointerEvent} event */
    onPointerDown: ({ pointerId }) => (steering.onWake ? steering.onWake() : repeater.down(`finger ${pointerId}`, key)),
    onPointerUp: release,
    onPointerLeave: release,
    onPointerCancel: release,
    /** @param {Event} event */
    onContextMenu: (event) => event.preventDefault(),
    /** @param {PointerEvent | MouseEvent} event a screen reader clicks with no pointer */
    onClick: (event) => "pointerType" in event && !event.pointerType && press(key),
  });
  return (
    <>
      <div class="surface" data-running={String(steering.running)} {...useGestures(press)}>
        {children}
      </div>
      <p class="controls reminder with-keys">
        {keys.map((key) => (
          <span key={key}>
            <BoundKeys action={key} most={1} /> {BRIEFLY[key]}
          </span>
        ))}
      </p>
      <div class="pad with-touch">
        {keys.map((key) => (
          <button key={key} type="button" aria-label={ACTIONS[key]} style={{ gridArea: key }} {...handlersOf(key)}>
            <Icon name={ICONS[key]} />
            {CAPTIONED.includes(key) && <small>{ACTIONS[key]}</small>}
          </button>
        ))}
      </div>
    </>
  );
}
