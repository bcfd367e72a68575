import { useState } from "preact/hooks";
import { CellButtons } from "../../shell/cells.jsx";
import { directionKeys, useKeys, useSwipe } from "../../shell/input.js";
import { cellsOf, GAP, placement, SIDE, SLIDER, SLIDES } from "./grid.js";
import { cellLabel } from "./words.js";

/** @import { ControlsProps } from "../game" */

/** @param {ControlsProps} props */
function Slider({ board, play, children }) {
  useKeys(
    directionKeys((direction, event) => {
      // A held key is not queued, or the tiles would go on sliding after it is released.
      if (!event.repeat || board.choices.length > 0) play(SLIDES[direction]);
    }),
  );
  return (
    <>
      <div class="surface" {...useSwipe((direction) => play(SLIDES[direction]))}>
        {children}
      </div>
      <p class="controls">
        <span class="with-keys">
          Slide with <kbd>←</kbd> <kbd>↑</kbd> <kbd>↓</kbd> <kbd>→</kbd> or <kbd>WASD</kbd>. Equal tiles merge.
        </span>
        <span class="with-touch">Swipe to slide. Equal tiles merge.</span>
      </p>
    </>
  );
}

/** @param {ControlsProps} props */
function Placer({ board, play, children }) {
  const [four, setFour] = useState(false);
  const [pickTwo, pickFour] = [() => setFour(false), () => setFour(true)];
  useKeys({ Digit2: pickTwo, Numpad2: pickTwo, Digit4: pickFour, Numpad4: pickFour });
  const cells = cellsOf(board.view).map((exponent, cell) => ({
    label: cellLabel(exponent, cell),
    enabled: board.choices.some(({ action }) => action === placement(cell, four)),
  }));
  return (
    <>
      <div class="surface">
        {children}
        {board.turn.length > 0 && (
          <CellButtons columns={SIDE} gap={GAP} cells={cells} onPick={(cell) => play(placement(cell, four))} />
        )}
      </div>
      <div class="controls">
        <fieldset class="switch" aria-label="Tile to place">
          {[false, true].map((option) => (
            <button key={option} type="button" aria-pressed={four === option} onClick={() => setFour(option)}>
              {option ? 4 : 2}
            </button>
          ))}
        </fieldset>
        <span class="with-keys">
          Click a free cell, or use the arrows and <kbd>Enter</kbd>.
        </span>
        <span class="with-touch">Tap a free cell to place it.</span>
      </div>
    </>
  );
}

/** @param {ControlsProps} props */
export const Controls = (props) => (props.player === SLIDER ? <Slider {...props} /> : <Placer {...props} />);
