import { useState } from "preact/hooks";
import { BrushList } from "../../shell/editing.jsx";
import { capitalise } from "../../shell/format.js";
import { LevelCells } from "./cells.jsx";
import { BOMB, COLOUR_BOMB, COLOURS, COLUMN_CLEARER, cellsWithin, colourOf, ROW_CLEARER, specialOf } from "./grid.js";
import { LETTERS, readLines } from "./level.js";
import { cellName, tileName } from "./words.js";

/** @import { EditorProps } from "../game" */
/** @import { View } from "./shapes" */

const FIXED = 0;
const LISTS = { "row-clearers": ROW_CLEARER, "column-clearers": COLUMN_CLEARER, bombs: BOMB };

/**
 * Position text with other tiles. A cell without one is fixed.
 * @param {string} text
 * @param {View} view
 * @param {number[]} cells
 */
function withCells(text, view, cells) {
  const { headings } = readLines(text.split("\n"));
  const within = cellsWithin(view);
  for (const [key, special] of Object.entries(LISTS)) {
    const holders = within.filter((cell) => specialOf(cells[cell]) === special);
    headings[key] = holders.map(cellName).join(" ");
  }
  const marks = within.map((cell) => (cells[cell] === COLOUR_BOMB ? "*" : `#${LETTERS}`[colourOf(cells[cell])]));
  const rows = marks.join("").match(new RegExp(`.{${view.size[0]}}`, "g")) ?? [];
  const lines = Object.entries(headings).flatMap(([key, value]) => (value ? [`${key}: ${value}`] : []));
  return [...lines, ...rows].join("\n");
}

/**
 * A colour makes a plain tile. A clearer or a bomb keeps the tile's colour, and a second touch takes it away.
 * @param {number} code
 * @param {number} brush
 */
function painted(code, brush) {
  if (!Object.values(LISTS).includes(brush)) return brush;
  return (colourOf(code) || 1) + (specialOf(code) === brush ? 0 : brush);
}

/** @param {EditorProps} props */
export function Editor({ text, view: shown, onChange, children }) {
  const view = /** @type {View} */ (shown);
  const [brush, setBrush] = useState(1);
  const colours = COLOURS.slice(0, view.colours).map((_, index) => index + 1);
  const brushes = [...colours, ...Object.values(LISTS), COLOUR_BOMB, FIXED].map((value) => ({
    title: value === FIXED ? "Fixed cell" : capitalise(tileName(value)),
    value,
  }));
  /** @param {number} cell */
  const paint = (cell) => onChange(withCells(text, view, view.cells.with(cell, painted(view.cells[cell], brush))));
  return (
    <>
      <div class="surface">
        {children}
        <LevelCells view={view} onPick={paint} />
      </div>
      <BrushList label="Tile to put down" choices={brushes} value={brush} onPick={setBrush}>
        Pick a cell to set it.
      </BrushList>
    </>
  );
}
