import { useState } from "preact/hooks";
import { CellButtons } from "../../shell/cells.jsx";
import { BrushList, factsOf } from "../../shell/editing.jsx";
import { cellsOf, GAP, rowsOf, SIDE } from "./grid.js";
import { LARGEST_EXPONENT } from "./palette.js";
import { cellLabel, tileName } from "./words.js";

/** @import { EditorProps } from "../game" */

const TILES = Array.from({ length: LARGEST_EXPONENT }, (_, index) => ({
  title: tileName(index + 1),
  value: index + 1,
}));

/**
 * Position text with its rows replaced and its "key: value" lines kept.
 * @param {string} text
 * @param {number[]} cells
 */
function withCells(text, cells) {
  const rows = rowsOf(cells).map((row) => row.map((exponent) => (exponent ? 2 ** exponent : ".")).join(" "));
  return [...factsOf(text), ...rows].join("\n");
}

/** @param {EditorProps} props */
export function Editor({ text, view, onChange, children }) {
  const [brush, setBrush] = useState(1);
  const cells = cellsOf(view);
  /** @param {number} cell */
  const paint = (cell) => onChange(withCells(text, cells.with(cell, cells[cell] === brush ? 0 : brush)));
  return (
    <>
      <div class="surface">
        {children}
        <CellButtons
          columns={SIDE}
          gap={GAP}
          cells={cells.map((exponent, cell) => ({ label: cellLabel(exponent, cell), enabled: true }))}
          onPick={paint}
        />
      </div>
      <BrushList label="Tile to put down" choices={TILES} value={brush} onPick={setBrush}>
        Pick a cell to set it, and again to clear it.
      </BrushList>
    </>
  );
}
