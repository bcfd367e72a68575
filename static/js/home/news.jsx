import { useRef } from "preact/hooks";
import { usePolled } from "../net/polled.js";
import { TallyTotal } from "../players/tally.jsx";
import { useInSight } from "../shell/attention.js";
import { isServed } from "../shell/titles.js";
import { PlayingRow, ResultRow } from "./rows.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { GameSummary } from "../net/protocol" */
/** @import { MatchResult } from "../players/players" */
/** @import { Playing } from "./home" */

const PLAYING_MS = 3000;
const RESULTS_MS = 10_000;
const TALLY_MS = 30_000;
const MOST_RESULTS = 6;

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} [props.note] beside the title
 * @param {boolean} props.failed
 * @param {ComponentChildren[] | undefined} props.rows until they are known, undefined
 * @param {ComponentChildren} props.children shown where there are no rows
 */
function Column({ title, note, failed, rows, children }) {
  return (
    <section class="news-column" aria-label={title}>
      <h2>
        {title} <small>{failed ? "Reconnecting…" : note}</small>
      </h2>
      {rows?.length ? <ul>{rows}</ul> : <p class="news-empty">{rows && children}</p>}
    </section>
  );
}

/**
 * What others are playing, and how they did. It is kept fresh only while it is in sight.
 * @param {{ games: GameSummary[] }} props
 */
export function News({ games }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const inSight = useInSight(element);
  const playing = usePolled(inSight ? "/api/playing" : null, PLAYING_MS);
  const finished = usePolled(inSight ? `/api/results?limit=${MOST_RESULTS}` : null, RESULTS_MS);
  const tally = usePolled(inSight ? "/api/tally" : null, TALLY_MS);
  /** @type {{ matches?: Playing[], total?: number }} */
  const { matches, total = 0 } = playing.value ?? {};
  /** @type {MatchResult[] | undefined} */
  const results = finished.value?.results;
  const first = games[0]?.name;

  return (
    <div class="news" ref={element}>
      <Column
        title="Playing now"
        note={matches && total > matches.length ? `the most watched of ${total}` : ""}
        failed={Boolean(playing.error)}
        rows={matches?.map((match) => <PlayingRow key={match.match} match={match} />)}
      >
        Nobody is in a race or a duel just now. {first && <a href={`/versus/${first}`}>Take on an agent or a friend</a>}
      </Column>
      <Column
        title="Recent results"
        failed={Boolean(finished.error)}
        rows={results
          ?.filter(({ game }) => isServed(game))
          .map((result) => <ResultRow key={result.match} result={result} />)}
      >
        No game has been finished here yet. {first && <a href={`/play/${first}`}>Set the first score</a>}
      </Column>
      <section class="news-column" aria-label="Humans against machines">
        <h2>Humans against machines</h2>
        <div class="news-tally">
          {tally.value && <TallyTotal tallies={tally.value.games} />}
          <p class="faint">
            Wins in rated matches. <a href="/leaderboard?tab=tally">See each game</a>
          </p>
        </div>
      </section>
    </div>
  );
}
