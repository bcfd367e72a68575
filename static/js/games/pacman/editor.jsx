import { useState } from "preact/hooks";
import { Switch } from "../../shell/button.jsx";
import { Easel } from "../../shell/easel.jsx";
import { factsOf, useStrokes } from "../../shell/editing.jsx";
import { DIRECTIONS, placeOf, withMark } from "../../shell/grid.js";
import { called } from "../../shell/titles.js";
import { CAST } from "./cast.js";
import { CAPSULE, DOOR, DOT, FLOOR, isOpen, layoutOf, markAt, sizeOf, WALL } from "./maze.js";

/** @import { EditorProps } from "../game" */
/** @import { View } from "./shapes" */

/** @type {Record<string, string>} */
const MARKS = { [DOT]: "Dot", [CAPSULE]: "Capsule", [WALL]: "Wall", [FLOOR]: "Floor" };
/** Lines about the last round and about what Pac-Man has seen, which an edit makes untrue. */
const HISTORY = /^(next|fate|caught-by|eaten|chosen|wished|trail|seen-\d):/;

/**
 * Who is on a cell, by their key in position text.
 * @param {View} view
 * @param {number} cell
 */
function actorAt({ pacman, ghosts }, cell) {
  const number = ghosts.findIndex((ghost) => ghost?.cell === cell && !ghost.away);
  return pacman?.cell === cell ? "pacman" : number >= 0 ? `ghost-${number + 1}` : null;
}

/**
 * An actor's line once it is put on a cell. Where it already is, Pac-Man turns, and a ghost's fright comes or goes.
 * @param {View} view
 * @param {string} actor
 * @param {number} cell
 */
function placed(view, actor, cell) {
  const [line, isThere] = [`${actor}: ${placeOf(sizeOf(view), cell)}`, actorAt(view, cell) === actor];
  if (actor === "pacman") return `${line}, ${DIRECTIONS[((view.pacman?.heading ?? 0) + Number(isThere)) % 4]}`;
  const scared = view.ghosts[Number(actor.at(-1)) - 1]?.scared ?? 0;
  return `${line}, scared ${!isThere ? scared : scared ? 0 : view.fright}`;
}

/**
 * Position text after a brush has touched a cell. The marks of where everyone starts stay as they are.
 * @param {string} text
 * @param {View} view
 * @param {string} brush a mark, or an actor's key
 * @param {number} cell
 */
function painted(text, view, brush, cell) {
  let rows = text.replace(/\n$/, "").split("\n").slice(-view.rows.length);
  let facts = factsOf(text, HISTORY);
  if (brush in MARKS) {
    if (!actorAt(view, cell) && !/[P\d]/.test(markAt(view, cell))) rows = withMark(rows, cell, brush);
  } else if (isOpen(view, cell)) {
    facts = [...facts.filter((line) => !line.startsWith(`${brush}:`)), placed(view, brush, cell)];
  }
  return `${[...facts, ...rows].join("\n")}\n`;
}

/** @param {EditorProps} props */
export function Editor({ text, view: unknownView, onChange, children }) {
  const view = /** @type {View} */ (unknownView);
  const [brush, setBrush] = useState("pacman");
  const brushes = [
    { title: called("Pac-Man"), value: "pacman" },
    ...view.ghosts.map((_, number) => ({ title: CAST[number].name, value: `ghost-${number + 1}` })),
    ...[DOT, CAPSULE, WALL, FLOOR].map((value) => ({ title: MARKS[value], value })),
  ];
  /** @param {number} cell */
  function describe(cell) {
    const held = actorAt(view, cell) ?? markAt(view, cell);
    return brushes.find(({ value }) => value === held)?.title ?? (held === DOOR ? "Door" : "Floor");
  }

  const paint = useStrokes({ text }, (draft, cell) => ({ text: painted(draft.text, view, brush, cell) }), onChange);

  const { width, height } = sizeOf(view);
  const again = brush === "pacman" ? "turn him" : "frighten or calm it";
  return (
    <>
      <div class="surface">
        {children}
        <Easel columns={width} rows={height} inset={layoutOf(view).inset} describe={describe} onPaint={paint} />
      </div>
      <div class="controls many">
        <Switch label="Brush" small choices={brushes} value={brush} onPick={setBrush} />
        {brush in MARKS ? "Drag over cells." : `Pick a cell, and pick it again to ${again}.`}
      </div>
    </>
  );
}
