import { readMaze } from "../net/api.js";
import { shareLink } from "../share/links.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { FileButton, saveFile } from "../shell/files.jsx";
import { capitalise, sentence } from "../shell/format.js";
import { link, useQuery } from "../shell/query.js";
import { codeOf, MOVABLE, readLevel, textOf } from "./level.js";

/** @import { Tables } from "../games/match3/shapes" */
/** @import { Edit } from "./draft.js" */
/** @import { Level } from "./level.js" */

const EMPTY = "An empty board";

/** @param {Level} level */
const fileNameOf = ({ name }) =>
  `${
    name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "level"
  }.txt`;

/** @param {{ level: Level, edit: Edit, playable: boolean, onTrouble: (words: string) => void }} props */
export function LevelActions({ level, edit, playable, onTrouble }) {
  const game = useGame();
  const query = useQuery();
  const tables = /** @type {Tables} */ (game.tables);

  /** @param {string} option */
  const open = (option) => edit((now) => readLevel(option, tables) ?? now);
  /** @param {HTMLSelectElement} list */
  function startFrom(list) {
    if (list.value === EMPTY) edit((now) => ({ ...now, rows: now.rows.map((row) => MOVABLE.repeat(row.length)) }));
    else open(list.value);
    list.selectedIndex = 0;
  }
  /** @param {File} file */
  const load = (file) =>
    readMaze(game.name, file).then(
      (code) => {
        onTrouble("");
        open(code);
      },
      (error) => onTrouble(`${file.name} could not be opened. ${sentence(error.message)}`),
    );

  return (
    <div class="design-actions">
      <select aria-label="Start from" onChange={(event) => startFrom(event.currentTarget)}>
        <option hidden>Start from…</option>
        <option>{EMPTY}</option>
        {Object.entries(tables.sets).map(([title, names]) => (
          <optgroup key={title} label={`${capitalise(title)} levels`}>
            {names.map((name) => (
              <option key={name} value={name}>
                {readLevel(name, tables)?.name || name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <FileButton accept=".txt,.lvl,.level,.csv,text/plain" onFile={load}>
        Open file
      </FileButton>
      <Button icon="link" onClick={() => shareLink(link(location.pathname, { ...query, level: codeOf(level) }))}>
        Share
      </Button>
      <Button icon="download" onClick={() => saveFile(new Blob([textOf(level)]), fileNameOf(level))}>
        Download
      </Button>
      <Button
        look="primary"
        icon="play"
        disabled={!playable}
        href={playable ? link(`/play/${game.name}`, { level: codeOf(level) }) : undefined}
      >
        Play this level
      </Button>
    </div>
  );
}
