import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { STEPS } from "./directions.js";
import { directionKeys, useKeys } from "./input.js";

/** @import { Direction } from "./input.js" */

/**
 * @param {number} value
 * @param {number} size
 */
const wrap = (value, size) => (value + size) % size;

/**
 * Clear buttons over the cells of a board. The keyboard's cursor is the focus: arrows move it and Enter picks.
 * @param {object} props
 * @param {number} props.columns
 * @param {number} props.gap between cells and around them, as a share of the board's width
 * @param {{ label: string, enabled: boolean, pressed?: boolean }[]} props.cells in reading order
 * @param {(cell: number) => void} props.onPick
 * @param {(cell: number, direction: Direction, event: KeyboardEvent) => boolean} [props.onSteer] says whether it has
 *   used an arrow key, which then leaves the cursor where it is
 */
export function CellButtons({ columns, gap, cells, onPick, onSteer }) {
  const grid = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [cursor, setCursor] = useState(0);
  const [steering, setSteering] = useState(false);

  /** @param {number} cell */
  const focus = (cell) => grid.current?.querySelectorAll("button")[cell].focus({ preventScroll: true });
  useLayoutEffect(() => focus(0), []);
  useKeys(
    directionKeys((direction, event) => {
      setSteering(true);
      if (onSteer?.(cursor, direction, event)) return;
      const [across, down] = STEPS[direction];
      const row = wrap(Math.floor(cursor / columns) + down, cells.length / columns);
      focus(row * columns + wrap((cursor % columns) + across, columns));
    }),
  );

  return (
    <div
      ref={grid}
      class={`cells ${steering ? "steering" : ""}`}
      style={{ "--columns": columns, "--gap": `${gap * 50}%` }}
    >
      {cells.map(({ label, enabled, pressed }, cell) => (
        <button
          key={cell}
          type="button"
          aria-label={label}
          aria-disabled={!enabled}
          aria-pressed={pressed}
          tabIndex={cell === cursor ? 0 : -1}
          onFocus={() => setCursor(cell)}
          onPointerDown={() => setSteering(false)}
          onClick={() => enabled && onPick(cell)}
        />
      ))}
    </div>
  );
}
