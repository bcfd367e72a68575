import { useRef } from "preact/hooks";
import { CellButtons } from "../../shell/cells.jsx";
import { useGame } from "../../shell/context.js";
import { BrushList, factsOf } from "../../shell/editing.jsx";
import { toast } from "../../shell/messages.js";
import { EMPTY, EMPTY_ROW, fullRows, isFilled, stamped, trimmed, UNPAINTED, WIDTH, withoutFullRows } from "./field.js";
import { layoutOf } from "./geometry.js";

/** @import { EditorProps } from "../game" */
/** @import { Cell, Tables, View } from "./shapes" */

/**
 * Position text with other rows and another piece to place, no longer over.
 * @param {string} text
 * @param {string[]} rows
 * @param {string} piece
 */
function rewritten(text, rows, piece) {
  const facts = factsOf(text, /^(piece|over):/);
  return [`piece: ${piece}`, ...facts, ...(rows.length > 0 ? rows.toReversed() : [EMPTY_ROW])].join("\n");
}

/**
 * The style that lays an element exactly over the field.
 * @param {View} view
 */
function overField(view) {
  const { left, floor, width, height } = layoutOf(view);
  const sides = [(floor - view.height) / height, left / width, 1 - floor / height];
  return { inset: sides.map((share) => `${100 * share}%`).join(" ") };
}

/** @param {EditorProps} props */
export function Editor({ text, view: unknownView, onChange, children }) {
  const view = /** @type {View} */ (unknownView);
  const pieces = Object.keys(/** @type {Tables} */ (useGame().tables).pieces);
  const piece = view.queue[0] ?? pieces[0];
  const brush = useRef(/** @type {string | null} */ (null));

  // A stroke outruns the server's checks, so it builds on its own rows until the view has caught up.
  const draft = useRef(/** @type {string[] | null} */ (null));
  if (draft.current?.join() === view.rows.join()) draft.current = null;
  const rows = () => draft.current ?? withoutFullRows(trimmed(view.rows.slice(0, view.height)));

  /** @param {Cell} cell */
  const opposite = (cell) => (isFilled(rows(), cell) ? EMPTY : UNPAINTED);
  /** @type {(cell: Cell, mark: string) => void} */
  function paint(cell, mark) {
    if (mark !== opposite(cell)) return;
    const painted = stamped(rows(), [cell], mark);
    if (fullRows(painted).length > 0) return toast("A full row would already have cleared.");
    draft.current = painted;
    onChange(rewritten(text, painted, piece));
  }

  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  function stroke({ type, buttons, clientX, clientY, currentTarget }) {
    const box = currentTarget.getBoundingClientRect();
    const x = Math.floor((WIDTH * (clientX - box.left)) / box.width);
    const y = Math.floor((view.height * (box.bottom - clientY)) / box.height);
    if (buttons !== 1) brush.current = null;
    if (buttons !== 1 || x < 0 || x >= WIDTH || y < 0 || y >= view.height) return;
    if (type === "pointerdown") brush.current = opposite([x, y]);
    if (brush.current) paint([x, y], brush.current);
  }

  /** @type {Cell[]} in reading order */
  const cells = Array.from({ length: WIDTH * view.height }, (_, at) => [
    at % WIDTH,
    view.height - 1 - Math.floor(at / WIDTH),
  ]);
  /** @param {Cell} cell */
  const labelOf = (cell) =>
    `Column ${cell[0] + 1}, row ${cell[1] + 1}, ${isFilled(view.rows, cell) ? "filled" : "empty"}`;

  return (
    <>
      <div class="surface">
        {children}
        <div class="easel" style={overField(view)} onPointerDown={stroke} onPointerMove={stroke}>
          <CellButtons
            columns={WIDTH}
            gap={0}
            cells={cells.map((cell) => ({ label: labelOf(cell), enabled: true }))}
            onPick={(at) => paint(cells[at], opposite(cells[at]))}
          />
        </div>
      </div>
      <BrushList
        label="Piece to place"
        choices={pieces.map((value) => ({ title: value, value }))}
        value={piece}
        onPick={(picked) => onChange(rewritten(text, rows(), picked))}
      >
        Drag over cells to fill or clear them.
      </BrushList>
    </>
  );
}
