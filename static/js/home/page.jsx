import { loadGameUi } from "../games/registry.js";
import { useAnswer } from "../net/answer.js";
import { Icon } from "../shell/icon.jsx";
import { MODES } from "../shell/layout.jsx";
import { LiveBoard, PauseBoards } from "../shell/live-board.jsx";
import { accentOf } from "../shell/theme.js";
import { Doors } from "./doors.jsx";
import { Importer } from "./importer.jsx";
import { News } from "./news.jsx";

/** @import { GameSummary } from "../net/protocol" */
/** @import { HomeBoot } from "./home" */

/** @param {{ game: GameSummary }} props */
function Cabinet({ game }) {
  const ui = useAnswer(loadGameUi, game.name).value;
  return (
    <article class="cabinet" style={ui ? accentOf(ui) : undefined}>
      <div class="cabinet-title">
        <h2>{game.title}</h2>
        <p class="faint">{game.blurb}</p>
      </div>
      <LiveBoard game={game.name} href={`/play/${game.name}`} label={`Start a game of ${game.title}`} />
      <nav aria-label={game.title}>
        {MODES.map(({ page, title, icon, pitch }) => (
          <a key={page} class="mode" href={`/${page}/${game.name}`} title={pitch}>
            <Icon name={icon} />
            {title}
          </a>
        ))}
      </nav>
    </article>
  );
}

/** @param {{ boot: HomeBoot }} props */
export function Home({ boot: { pitch, games, trademarks } }) {
  return (
    <div class="home front">
      <hgroup>
        <h1>{pitch.headline}</h1>
        <p class="faint">
          {pitch.line} <a href="/tour">Take the tour</a>
        </p>
      </hgroup>
      <div class="pause-boards">
        <PauseBoards />
      </div>
      <div class="cabinets">
        {games.map((game) => (
          <Cabinet key={game.name} game={game} />
        ))}
      </div>
      <News games={games} />
      <Doors games={games} />
      <Importer />
      {trademarks && <footer class="trademarks small faint">{trademarks}</footer>}
    </div>
  );
}
