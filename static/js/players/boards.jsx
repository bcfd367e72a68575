import { Button } from "../shell/button.jsx";
import { number } from "../shell/format.js";
import { Portrait } from "../shell/portrait.jsx";
import { useFetched } from "./fetched.js";
import { AboutRatings, Pending, RatingFigure, ReplayLink, recordOf, When, Who } from "./figures.jsx";
import { useMe } from "./me.js";
import { NicknameForm } from "./nickname.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Answer } from "../net/answer.js" */
/** @import { GameSummary } from "../net/protocol" */
/** @import { BestScore, Named, Ranked, Rating } from "./players" */

/**
 * @template {Named & Ranked & { match: string }} Entry
 * @param {object} props
 * @param {string} props.path
 * @param {string} props.label
 * @param {[string, string]} props.headings of the figure that ranks, and of the one beside it
 * @param {(entry: Entry, all: Entry[]) => [ComponentChildren, ComponentChildren]} props.cells
 * @param {string} props.replayed what a row's replay is
 * @param {ComponentChildren} props.children what an empty board says
 */
function Board({ path, label, headings, cells, replayed, children }) {
  const me = useMe();
  /** @type {Answer<{ entries: Entry[] }>} */
  const answer = useFetched(path, me?.name ?? null);
  const entries = answer.value?.entries;
  if (!entries) return <Pending answer={answer} />;
  if (entries.length === 0) {
    return (
      <div class="card empty">
        <Portrait face="asleep" />
        {children}
      </div>
    );
  }
  return (
    <>
      <table class="card league" aria-label={label}>
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col">Player</th>
            <th scope="col">{headings[0]}</th>
            <th scope="col" class="roomy">
              {headings[1]}
            </th>
            <th scope="col">Match</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => {
            const [merit, aside] = cells(entry, entries);
            return (
              <tr key={entry.player} aria-current={entry.player === me?.player || undefined}>
                <td>{entry.rank === null ? "–" : number(entry.rank)}</td>
                <th scope="row">
                  <Who named={entry.rank === null ? { ...entry, name: "You" } : entry} />
                </th>
                <td>{merit}</td>
                <td class="roomy">{aside}</td>
                <td>
                  <ReplayLink match={entry.match} of={`${entry.name}'s ${replayed}`} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {entries.some(({ rank }) => rank === null) && <NicknameForm label="Choose a nickname to take your place here" />}
    </>
  );
}

/**
 * A rating's range, on an axis that all rows share.
 * @param {{ entry: Rating, all: Rating[] }} props
 */
function Range({ entry, all }) {
  const least = Math.min(...all.map(({ rating, margin }) => rating - margin));
  const span = Math.max(...all.map(({ rating, margin }) => rating + margin)) - least;
  const style = { "--from": (entry.rating - entry.margin - least) / span, "--width": (2 * entry.margin) / span };
  return (
    <span class="rating-range" aria-hidden="true">
      <span style={style} />
    </span>
  );
}

/** @param {{ game: GameSummary }} props */
export function RatingBoard({ game }) {
  return (
    <>
      <Board
        path={`/api/leaderboard/${game.name}/ratings`}
        label={`${game.title} ratings`}
        headings={["Rating", "Rated matches"]}
        replayed="latest rated match"
        cells={(/** @type {Named & Rating} */ entry, all) => [
          <>
            <RatingFigure skill={entry} />
            <Range entry={entry} all={all} />
          </>,
          recordOf(entry),
        ]}
      >
        <p>Nobody has a {game.title} rating yet. One match puts you here.</p>
        <Button look="primary" icon="versus" href={`/versus/${game.name}`}>
          Play a rated match
        </Button>
      </Board>
      <p class="faint small">Ranked by the low end of each range. A ? marks a provisional rating.</p>
      <AboutRatings />
    </>
  );
}

/** @param {{ game: GameSummary }} props */
export function ScoreBoard({ game }) {
  const usualGame = `/play/${game.name}?usual=1`;
  return (
    <>
      <Board
        path={`/api/leaderboard/${game.name}/scores`}
        label={`${game.title} best scores`}
        headings={["Score", "When"]}
        replayed="best game"
        cells={(/** @type {Named & BestScore} */ entry) => [
          <b key="score">{number(entry.score)}</b>,
          <When key="when" time={entry.reached_at} />,
        ]}
      >
        <p>Nobody with a nickname has finished a game of {game.title} yet.</p>
        <Button look="primary" icon="play" href={usualGame}>
          Set the first score
        </Button>
      </Board>
      <p class="faint small">
        Only <a href={usualGame}>the usual solo game</a> counts, finished with no hint, undo or chosen seed.
      </p>
    </>
  );
}
