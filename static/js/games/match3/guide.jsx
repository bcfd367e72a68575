import { useLayoutEffect, useRef } from "preact/hooks";
import { drawGem } from "./gems.js";
import { BOMB, COLOUR_BOMB, COLUMN_CLEARER, ROW_CLEARER } from "./grid.js";
import { NIGHT } from "./palette.js";

const ICON_PX = 44;

/** @type {[code: number, words: string][]} */
const SPECIALS = [
  [ROW_CLEARER + 1, "Four in a row make this. Match it to clear its row."],
  [COLUMN_CLEARER + 3, "Four in a column make this. Match it to clear its column."],
  [BOMB + 2, "Two runs that meet make a bomb. Match it to clear all round it."],
  [COLOUR_BOMB, "Five in a line make this. Swap it with a tile to clear that colour."],
];

/** @param {{ code: number }} props */
function GemIcon({ code }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const side = Math.ceil(ICON_PX * devicePixelRatio);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    context?.setTransform(side, 0, 0, side, 0, 0);
    if (context) drawGem({ context, pixels: ICON_PX }, { code, x: 0.5, y: 0.5, scale: 0.86 });
  }, [side]);
  return <canvas ref={canvas} width={side} height={side} style={{ background: NIGHT }} />;
}

export function Guide() {
  return (
    <div class="specials small">
      {SPECIALS.map(([code, words]) => (
        <p key={code} class="cast-line">
          <GemIcon code={code} /> {words}
        </p>
      ))}
      <p>Swap two special tiles with each other for a larger blast. Only some levels have them.</p>
      <p class="with-keys">
        Arrows move the cursor. <kbd>Enter</kbd> picks a tile up, an arrow swaps it and <kbd>Esc</kbd> puts it down; or
        hold <kbd>Shift</kbd> to swap at once.
      </p>
    </div>
  );
}
