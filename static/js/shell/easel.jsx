import { useRef, useState } from "preact/hooks";
import { STEPS } from "./directions.js";
import { directionKeys } from "./input.js";

const PAINTING = "Cells. Arrows move, Enter paints, and Shift with an arrow draws a line.";

/**
 * Laid over a large grid, to paint it by pointer or keyboard. Arrows move a cursor, Enter or Space paints,
 * and with Shift the arrows draw a line.
 * @param {object} props
 * @param {number} props.columns
 * @param {number} props.rows
 * @param {string} props.inset where the grid lies within the board, as CSS
 * @param {string} [props.label] how to work it, where a touch does something other than paint
 * @param {(cell: number) => string} props.describe what a cell holds, in words
 * @param {(cell: number, begins: boolean) => void} props.onPaint for each cell of a stroke, each beside the last
 */
export function Easel({ columns, rows, inset, label = PAINTING, describe, onPaint }) {
  const [pointed, setCursor] = useState({ x: 0, y: 0 });
  /** @type {(x: number, y: number) => typeof pointed} */
  const within = (x, y) => ({ x: Math.min(Math.max(x, 0), columns - 1), y: Math.min(Math.max(y, 0), rows - 1) });
  const cursor = within(pointed.x, pointed.y);
  const brush = useRef(/** @type {typeof cursor | null} */ (null));

  /** @param {typeof cursor} to */
  function paintTo(to) {
    if (!brush.current) onPaint(to.y * columns + to.x, true);
    let { x, y } = brush.current ?? to;
    while (x !== to.x || y !== to.y) {
      if (Math.abs(to.x - x) >= Math.abs(to.y - y)) x += Math.sign(to.x - x);
      else y += Math.sign(to.y - y);
      onPaint(y * columns + x, false);
    }
    brush.current = to;
    setCursor(to);
  }

  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  function onPointer({ type, buttons, pointerId, clientX, clientY, currentTarget }) {
    if (type === "pointerdown" || buttons !== 1) brush.current = null;
    if (buttons !== 1 || !(brush.current || type === "pointerdown")) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    paintTo(within(Math.floor((columns * (clientX - left)) / width), Math.floor((rows * (clientY - top)) / height)));
  }

  function dab() {
    brush.current = null;
    paintTo(cursor);
  }
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    Enter: dab,
    Space: dab,
    ...directionKeys((direction, { shiftKey }) => {
      const to = within(cursor.x + STEPS[direction][0], cursor.y + STEPS[direction][1]);
      if (!shiftKey) brush.current = null;
      else if (!brush.current) dab();
      (shiftKey ? paintTo : setCursor)(to);
    }),
  };
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (!keys[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.code](event);
  }

  return (
    <div
      class="easel"
      style={{ inset, "--columns": columns, "--rows": rows, "--x": cursor.x, "--y": cursor.y }}
      role="application"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by its keys
      tabIndex={0}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={onKeyDown}
    >
      <span class="easel-cursor" />
      <p class="unseen" role="status">
        Row {cursor.y + 1}, column {cursor.x + 1}: {describe(cursor.y * columns + cursor.x)}
      </p>
    </div>
  );
}
