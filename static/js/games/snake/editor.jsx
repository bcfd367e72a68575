import { useState } from "preact/hooks";
import { Switch } from "../../shell/button.jsx";
import { Easel } from "../../shell/easel.jsx";
import { factsOf, useStrokes } from "../../shell/editing.jsx";
import { directionTo, insetOf } from "./grid.js";
import { SNAKE_NAMES } from "./words.js";

/** @import { EditorProps } from "../game" */
/** @import { View } from "./shapes" */

/** By snake, then direction. */
const BODIES = ["^>v<", "nesw"];
const HEADS = ["URDL", "NESW"];
const VERDICTS = /^(over|(rival-)?(fate|chosen)):/;

/**
 * Position text with another board, no longer over.
 * @param {string} text
 * @param {View} view
 */
function rewritten(text, view) {
  const marks = Array(view.width * view.height).fill(".");
  for (const cell of view.walls) marks[cell] = "#";
  if (view.fruit !== null) marks[view.fruit] = "*";
  if (view.bonus) marks[view.bonus.cell] = "$";
  view.snakes.forEach(({ body, heading }, snake) => {
    const ways = body.slice(1).map((cell, index) => directionTo(view, cell, body[index]));
    marks[body[0]] = HEADS[snake][ways[0] ?? heading];
    for (const [index, way] of ways.entries()) marks[body[index + 1]] = BODIES[snake][way];
  });
  const facts = factsOf(text, VERDICTS).filter((line) => view.bonus || !line.startsWith("bonus"));
  const rows = Array.from({ length: view.height }, (_, row) =>
    marks.slice(row * view.width, (row + 1) * view.width).join(""),
  );
  return `${[...facts, ...rows].join("\n")}\n`;
}

/**
 * @param {View} view
 * @param {number} cell
 */
function contentsOf({ snakes, walls, fruit, bonus }, cell) {
  const snake = snakes.findIndex(({ body }) => body.includes(cell));
  if (snake >= 0) return SNAKE_NAMES[snake];
  return walls.includes(cell) ? "wall" : cell === fruit ? "fruit" : cell === bonus?.cell ? "bonus" : "floor";
}

/**
 * The view after a brush has touched a cell. A snake grows into a cell beside its head, and starts anew anywhere else.
 * @param {View} view
 * @param {string} brush what the cell is to hold
 * @param {number} cell
 * @param {boolean} begins whether a stroke does
 * @returns {View}
 */
function painted(view, brush, cell, begins) {
  const [held, snake] = [contentsOf(view, cell), SNAKE_NAMES.indexOf(brush)];
  if (SNAKE_NAMES.includes(held) && !(held === brush && begins)) return view;
  const cleared = {
    ...view,
    walls: [...view.walls.filter((wall) => wall !== cell), ...(brush === "wall" ? [cell] : [])],
    fruit: brush === "fruit" ? cell : held === "fruit" ? null : view.fruit,
    bonus: held === "bonus" ? null : view.bonus,
  };
  if (snake < 0) return cleared;
  const { body } = view.snakes[snake];
  const isBeside = directionTo(view, body[0], cell) >= 0 && held !== brush;
  if (cell === body[0] || !(begins || isBeside)) return view;
  return {
    ...cleared,
    snakes: view.snakes.with(snake, { ...view.snakes[snake], body: [cell, ...(isBeside ? body : [])] }),
  };
}

/** @param {EditorProps} props */
export function Editor({ text, view: unknownView, onChange, children }) {
  const view = /** @type {View} */ (unknownView);
  const [brush, setBrush] = useState(SNAKE_NAMES[0]);
  const brushes = [
    ...view.snakes.map((_, snake) => ({ title: snake === 0 ? "Snake" : "Rival", value: SNAKE_NAMES[snake] })),
    { title: "Fruit", value: "fruit" },
    { title: "Wall", value: "wall" },
    { title: "Floor", value: "floor" },
  ];

  const paint = useStrokes(
    { text, view },
    (draft, cell, begins) => {
      const next = painted(draft.view, brush, cell, begins);
      return { text: rewritten(text, next), view: next };
    },
    onChange,
  );

  return (
    <>
      <div class="surface">
        {children}
        <Easel
          columns={view.width}
          rows={view.height}
          inset={insetOf(view)}
          describe={(cell) => contentsOf(view, cell)}
          onPaint={paint}
        />
      </div>
      <div class="controls">
        <Switch label="Brush" small choices={brushes} value={brush} onPick={setBrush} />
        {SNAKE_NAMES.includes(brush) ? "Drag from tail to head." : "Drag over cells."}
      </div>
    </>
  );
}
