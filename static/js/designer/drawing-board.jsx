import { useMemo, useRef, useState } from "preact/hooks";
import { frameOf } from "../games/match3/grid.js";
import { LETTERS, layoutOf } from "../games/match3/level.js";
import { MiniBoard } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { Easel } from "../shell/easel.jsx";
import { capitalise, number } from "../shell/format.js";
import { withMark } from "../shell/grid.js";
import { Gem } from "./gem.jsx";
import { colourOf, FIXED, MOVABLE, wordsFor } from "./level.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Edit } from "./draft.js" */
/** @import { Level } from "./level.js" */

/** @param {string} mark */
const kindOf = (mark) => (colourOf(mark) < 0 ? wordsFor(mark) : "preset");

/** @param {{ marks: string[], brush: string, onPick: (mark: string) => void }} props */
function Brushes({ marks, brush, onPick }) {
  return (
    <fieldset class="design-brushes" aria-label="Brush">
      {marks.map((mark) => {
        const title = colourOf(mark) < 0 ? capitalise(wordsFor(mark)) : `Preset ${wordsFor(mark)}`;
        return (
          <button
            key={mark}
            type="button"
            title={title}
            aria-label={title}
            aria-pressed={mark === brush}
            onClick={() => onPick(mark)}
          >
            {colourOf(mark) < 0 ? <i class={kindOf(mark)} /> : <Gem colour={colourOf(mark)} />}
            {colourOf(mark) < 0 && <span class="word">{title}</span>}
          </button>
        );
      })}
    </fieldset>
  );
}

/**
 * The level's cells, to paint on, tinted by how many tiles a bot clears from each.
 * @param {object} props
 * @param {Level} props.level
 * @param {Edit} props.edit
 * @param {(() => void) | undefined} props.undo
 * @param {string} props.bot
 * @param {number[][] | undefined} props.cleared
 * @param {number | null} props.faultyCell
 * @param {ComponentChildren} props.children what is wrong, which takes the place of the key
 */
export function DrawingBoard({ level, edit, undo, bot, cleared, faultyCell, children }) {
  const marks = [FIXED, MOVABLE, ...LETTERS.slice(0, level.colours)];
  const [picked, setBrush] = useState(FIXED);
  const brush = marks.includes(picked) ? picked : FIXED;
  const [columns, rows, cells] = [level.rows[0].length, level.rows.length, [...level.rows.join("")]];
  const view = useMemo(() => layoutOf(level.rows), [level.rows]);
  const { inset } = frameOf(view);

  const stroke = useRef({ ink: brush, count: 0 }).current;
  /** @type {(cell: number, begins: boolean) => void} */
  function paint(cell, begins) {
    if (begins) Object.assign(stroke, { ink: cells[cell] === brush ? MOVABLE : brush, count: stroke.count + 1 });
    edit((now) => ({ ...now, rows: withMark(now.rows, cell, stroke.ink) }), `stroke ${stroke.count}`);
  }

  const amounts = cells.map((mark, cell) =>
    mark === FIXED ? 0 : (cleared?.[Math.floor(cell / columns)]?.[cell % columns] ?? 0),
  );
  const most = Math.max(...amounts);
  /** @param {number} cell */
  const describe = (cell) =>
    wordsFor(cells[cell]) + (amounts[cell] ? `, ${amounts[cell].toFixed(1)} tiles cleared in a game` : "");

  return (
    <section class="design-board" aria-label="Board">
      <div class="design-tools">
        <Brushes marks={marks} brush={brush} onPick={setBrush} />
        <Button look="quiet" icon="undo" label="Undo" disabled={!undo} onClick={undo} />
      </div>
      <div class="design-frame">
        <div class="surface">
          <MiniBoard view={view} />
          <div class="design-guides" style={{ inset, "--columns": columns }}>
            {cells.map((mark, cell) => (
              <i
                key={cell}
                class={kindOf(mark)}
                data-faulty={cell === faultyCell}
                style={{ "--heat": most && amounts[cell] / most }}
              />
            ))}
          </div>
          <Easel columns={columns} rows={rows} inset={inset} describe={describe} onPaint={paint} />
        </div>
      </div>
      <div class="design-caption">
        {children || (
          <>
            <p class="heat-key" style={{ visibility: most ? "visible" : "hidden" }}>
              <strong>Where the {bot} matches</strong> 0 <i /> {number(Math.round(most * 10) / 10)} tiles a game
            </p>
            <p class="faint">
              Drag to paint, or from a painted cell to clear.{" "}
              <span class="with-keys">
                Or use arrows and <kbd>Enter</kbd>.
              </span>
            </p>
          </>
        )}
      </div>
    </section>
  );
}
