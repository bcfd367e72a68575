import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchPosition, readMaze } from "../net/api.js";
import { shareLink } from "../share/links.jsx";
import { MiniBoard } from "../shell/board.jsx";
import { Button, Switch } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { Easel } from "../shell/easel.jsx";
import { FileButton, saveFile } from "../shell/files.jsx";
import { capitalise, sentence } from "../shell/format.js";
import { complain } from "../shell/messages.js";
import { Problem } from "../shell/notice.jsx";
import { link } from "../shell/query.js";
import { changedOptions, shortSpec } from "../shell/spec.js";
import { remember } from "../shell/storage.js";
import { brushOf, MIRRORS, painted } from "./painting.js";

/** @import { Mazes } from "../games/game" */
/** @import { Options } from "../shell/spec.js" */

/**
 * Where this browser keeps the maze last drawn.
 * @param {string} game
 */
export const ownMazeKey = (game) => `maze.${game}`;

/** @param {{ label: string, value: number, range: number[], onChange: (value: number) => void }} props */
function Side({ label, value, range: [least, most], onChange }) {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {Array.from({ length: most - least + 1 }, (_, index) => (
          <option key={index}>{least + index}</option>
        ))}
      </select>
    </label>
  );
}

/**
 * A maze's rows, and the way back through its changes. A stroke changes several cells between two renders, so
 * each change starts from the newest rows.
 * @param {string[]} first
 */
function useDrawing(first) {
  const [past, setPast] = useState([first]);
  const newest = useRef(past);
  /** @param {string[][]} next */
  const keep = (next) => {
    newest.current = next;
    setPast(next);
  };
  return {
    rows: past[0],
    /** @type {(edit: (rows: string[]) => string[], continues?: boolean) => void} */
    change: (edit, continues) => keep([edit(newest.current[0]), ...newest.current.slice(continues ? 1 : 0)]),
    undo: past.length > 1 ? () => keep(past.slice(1)) : undefined,
  };
}

/**
 * The server checks every change, and answers with the board that a game would start from.
 * @param {{ kit: Mazes, first: string[], optionsWith: (maze: string) => Options, onPlay: (maze: string) => void }} props
 */
export function MazeEditor({ kit, first, optionsWith, onPlay }) {
  const game = useGame();
  const builtIn = kit.builtIn(game.tables);
  const { rows, change, undo } = useDrawing(first);
  const [brush, setBrush] = useState(kit.brushes[0]);
  const [mirror, setMirror] = useState(MIRRORS[0].value);
  const [fileProblem, setFileProblem] = useState("");
  const [width, height, maze] = [rows[0].length, rows.length, kit.encode(rows)];
  const checked = useAnswer(fetchPosition, { game: shortSpec(game, optionsWith(maze)) });
  const view = kit.preview(rows, checked.value?.board.view);
  useEffect(() => {
    setFileProblem("");
    if (undo) remember(ownMazeKey(game.name), maze);
  }, [maze]);

  const ink = useRef(brush.value);
  /** @type {(cell: number, begins: boolean) => void} */
  function paint(cell, begins) {
    if (begins) ink.current = brushOf(kit, rows.join("")[cell]) === brush ? kit.floor : brush.value;
    if (begins || !brush.most) change((now) => painted(kit, now, { cell, ink: ink.current, mirror, begins }), !begins);
  }
  /** @type {(columns: number, count: number) => void} */
  const resize = (columns, count) =>
    change(() => Array.from({ length: count }, (_, y) => (rows[y] ?? "").padEnd(columns, kit.floor).slice(0, columns)));
  /** @param {HTMLSelectElement} list */
  function startFrom(list) {
    const { generator } = kit;
    if (list.value in builtIn) change(() => builtIn[list.value]);
    else if (list.value === generator?.value) {
      const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
      fetchPosition({ game: shortSpec(game, { [kit.option]: generator.value }), seed }).then(
        ({ board }) => change(() => generator.rowsOf(board.view)),
        complain,
      );
    } else change(() => kit.blank(width, height));
    list.selectedIndex = 0;
  }
  /** @param {File} file */
  const load = (file) =>
    readMaze(game.name, file).then(
      (read) => change(() => kit.decode(read)),
      (error) => setFileProblem(`${file.name} could not be opened. ${sentence(error.message)}`),
    );
  const share = () => shareLink(link(location.pathname, changedOptions(game.options, optionsWith(maze))));
  /** @param {number} cell */
  const describe = (cell) => brushOf(kit, rows.join("")[cell])?.title ?? "";

  return (
    <div class="maze-editor" style={{ "--aspect": game.ui.aspect(view) }}>
      <div class="surface">
        <MiniBoard view={view} />
        <Easel columns={width} rows={height} inset={kit.insetOf(view)} describe={describe} onPaint={paint} />
      </div>
      <div class="maze-tools">
        <Switch
          label="Brush"
          choices={kit.brushes.map((each) => ({ title: each.title, value: each }))}
          value={brush}
          onPick={setBrush}
        />
        <Switch label="Mirror" small choices={MIRRORS} value={mirror} onPick={setMirror} />
        <p class="small faint">
          {brush.most
            ? "Pick a cell, and pick it again to clear it."
            : "Drag to paint, or from a painted cell to clear."}{" "}
          <span class="with-keys">
            On the board, arrows move, <kbd>Enter</kbd> paints and <kbd>Shift</kbd> draws a line.
          </span>
        </p>
        <div class="maze-size">
          <Side label="Width" value={width} range={kit.sides(game.tables)} onChange={(to) => resize(to, height)} />
          <Side label="Height" value={height} range={kit.sides(game.tables)} onChange={(to) => resize(width, to)} />
        </div>
        <div class="actions">
          <select aria-label="Start from" onChange={(event) => startFrom(event.currentTarget)}>
            <option>Start from…</option>
            <option>An empty board</option>
            {kit.generator && <option value={kit.generator.value}>A generated maze</option>}
            {Object.keys(builtIn).map((name) => (
              <option key={name} value={name}>
                {capitalise(name)}
              </option>
            ))}
          </select>
          <Button icon="undo" disabled={!undo} onClick={undo}>
            Undo
          </Button>
        </div>
        <div class="actions">
          <FileButton accept={`.${kit.extension},text/plain`} onFile={load}>
            Import
          </FileButton>
          <Button icon="download" onClick={() => saveFile(new Blob([`${rows.join("\n")}\n`]), `maze.${kit.extension}`)}>
            Export
          </Button>
          <Button icon="link" disabled={checked.error !== null} onClick={share}>
            Share
          </Button>
        </div>
        <Button look="primary" icon="play" disabled={!checked.fresh} onClick={() => onPlay(maze)}>
          Use this maze
        </Button>
        <Problem {...checked} />
        {fileProblem && (
          <p class="problem" role="alert">
            {fileProblem}
          </p>
        )}
      </div>
    </div>
  );
}
