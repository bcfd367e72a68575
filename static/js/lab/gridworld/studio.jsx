import { useRef, useState } from "preact/hooks";
import { askLab } from "../../net/api.js";
import { Button, Switch } from "../../shell/button.jsx";
import { Easel } from "../../shell/easel.jsx";
import { FileButton, saveFile } from "../../shell/files.jsx";
import { complain } from "../../shell/messages.js";
import { setQuery } from "../../shell/query.js";
import { FLOOR, isExit, painted, resized, START, WALL } from "./rows.js";

/** @import { Grid } from "./shapes" */

const EXIT = "exit";
const BRUSHES = [
  { title: "Wall", value: WALL },
  { title: "Floor", value: FLOOR },
  { title: "Start", value: START },
  { title: "Exit", value: EXIT },
];

/** @param {File} file */
const open = async (file) =>
  askLab("gridworld", "read", { text: await file.text() }).then(({ grid }) => setQuery({ grid, cell: null }), complain);

/** @param {{ title: string, value: number, most: number, onPick: (value: number) => void }} props */
function Side({ title, value, most, onPick }) {
  return (
    <label>
      {title}
      <select value={value} onChange={(event) => onPick(Number(event.currentTarget.value))}>
        {Array.from({ length: most }, (_, less) => (
          <option key={less} value={less + 1}>
            {less + 1}
          </option>
        ))}
      </select>
    </label>
  );
}

/**
 * What it takes to paint a grid: an easel to lay over the board, and the tools to go under it.
 * @param {Grid} grid
 * @param {(rows: string[][]) => void} onChange
 */
export function useStudio({ rows, start, longest_side }, onChange) {
  const [brush, setBrush] = useState(WALL);
  const [pays, setPays] = useState("1");
  // A quick stroke paints several cells between one drawing of the page and the next.
  const stroke = useRef({ rows, ink: WALL });
  stroke.current.rows = rows.flat().includes(START) ? rows : painted(rows, start, START);
  const [width, height] = [rows[0].length, rows.length];

  /** @type {(cell: number, begins: boolean) => void} */
  function paint(cell, begins) {
    const ink = brush === EXIT ? String(Number(pays)) : brush;
    if (begins) stroke.current.ink = ink !== START && stroke.current.rows.flat()[cell] === ink ? FLOOR : ink;
    stroke.current.rows = painted(stroke.current.rows, cell, stroke.current.ink);
    onChange(stroke.current.rows);
  }
  /** @param {number} cell */
  function describe(cell) {
    const mark = rows.flat()[cell];
    return isExit(mark) ? `exit that pays ${mark}` : (BRUSHES.find(({ value }) => value === mark)?.title ?? "");
  }
  const save = () => saveFile(new Blob(rows.map((row) => `${row.join("\t")}\n`)), "grid.txt");

  const easel = <Easel columns={width} rows={height} inset="0" describe={describe} onPaint={paint} />;
  const tools = (
    <div class="grid-tools">
      <Switch label="Brush" choices={BRUSHES} value={brush} onPick={setBrush} />
      <label>
        Exit pays
        <input
          type="number"
          step="any"
          value={pays}
          onFocus={() => setBrush(EXIT)}
          onInput={(event) => setPays(event.currentTarget.value)}
        />
      </label>
      <Side title="Columns" value={width} most={longest_side} onPick={(now) => onChange(resized(rows, now, height))} />
      <Side title="Rows" value={height} most={longest_side} onPick={(now) => onChange(resized(rows, width, now))} />
      <FileButton label="Open a grid file" accept=".txt,.csv,.tsv,text/*" onFile={open} />
      <Button icon="download" label="Save as a file" onClick={save} />
    </div>
  );
  return { easel, tools };
}
