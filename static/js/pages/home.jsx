import { useState } from "preact/hooks";
import { loadGameUi } from "../games/registry.js";
import { useAnswer } from "../net/answer.js";
import { importMatch } from "../net/api.js";
import { FileButton } from "../shell/files.jsx";
import { sentence } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { MODES } from "../shell/layout.jsx";
import { LiveBoard } from "../shell/live-board.jsx";
import { accentOf } from "../shell/theme.js";

/** @import { Boot, GameSummary } from "../net/protocol" */

/** @param {{ game: GameSummary }} props */
function Cabinet({ game }) {
  const ui = useAnswer(loadGameUi, game.name).value;
  return (
    <article class="cabinet" style={ui ? { ...accentOf(ui), "--aspect": ui.aspect(ui.poster) } : undefined}>
      <LiveBoard game={game.name} href={`/play/${game.name}`} />
      <div class="cabinet-title">
        <h2>{game.title}</h2>
        <p class="faint">{game.blurb}</p>
      </div>
      <nav aria-label={game.title}>
        {MODES.map(({ page, title, icon, pitch }) => (
          <a key={page} class="mode" href={`/${page}/${game.name}`}>
            <Icon name={icon} />
            <strong>{title}</strong> <span>{pitch}</span>
          </a>
        ))}
      </nav>
    </article>
  );
}

function Importer() {
  const [problem, setProblem] = useState("");

  /** @param {File} file */
  function open(file) {
    setProblem("");
    return importMatch(file).then(
      (id) => location.assign(`/match/${id}`),
      (error) => setProblem(`${file.name} could not be opened. ${sentence(error.message)}`),
    );
  }

  return (
    <div class="importer">
      <FileButton look="quiet" accept=".json,application/json" onFile={open}>
        Import a match file
      </FileButton>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

/** @param {{ boot: Boot }} props */
export function Home({ boot }) {
  return (
    <div class="home">
      <hgroup>
        <h1>Play the machine. Then read its mind.</h1>
        <p class="faint">
          An arcade with agents to race, and the numbers behind every move they make. <a href="/tour">Take the tour</a>
        </p>
      </hgroup>
      <div class="cabinets">
        {boot.games.map((game) => (
          <Cabinet key={game.name} game={game} />
        ))}
      </div>
      <Importer />
    </div>
  );
}
