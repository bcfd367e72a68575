import { capitalise, count, number } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { Portrait } from "../shell/portrait.jsx";
import { replayOf } from "../shell/query.js";
import { RatingFigure, ReplayLink, recordOf } from "./figures.jsx";

/** @import { GameRecord, Rung, Skill } from "./players" */

/**
 * The rating after each match, in the band of its margin.
 * @param {{ trail: Skill[] }} props
 */
function Trail({ trail }) {
  const least = Math.floor(Math.min(...trail.map(({ rating, margin }) => rating - margin)) / 50) * 50;
  const most = Math.ceil(Math.max(...trail.map(({ rating, margin }) => rating + margin)) / 50) * 50;
  /** @param {number} side -1, 0 or 1 margins from the rating */
  const edge = (side) => trail.map(({ rating, margin }, match) => `${match},${most - rating - side * margin}`);
  const span = `last ${trail.length} rated matches`;
  return (
    <figure class="trail">
      <svg
        role="img"
        aria-label={`From ${trail[0].rating} to ${trail[trail.length - 1].rating} over the ${span}`}
        viewBox={`0 0 ${trail.length - 1} ${most - least}`}
        preserveAspectRatio="none"
      >
        <polygon points={[...edge(1), ...edge(-1).reverse()].join(" ")} />
        <polyline points={edge(0).join(" ")} />
      </svg>
      <small aria-hidden="true">{most}</small>
      <small aria-hidden="true">{least}</small>
      <figcaption class="faint small">The {span}, with the margin</figcaption>
    </figure>
  );
}

/** @param {{ game: string, rung: Rung, own: boolean }} props */
function Step({ game, rung: { player, contest, rung, name, record }, own }) {
  const beaten = Boolean(record?.wins);
  const unmet = own ? `/versus/${game}?format=${contest}&rung=${rung}` : `/player/${player}`;
  const replay = beaten ? "Replay the first win" : "Replay the latest";
  const label = record ? `${name}: ${recordOf(record)}. ${replay}` : `${name}: not played yet`;
  return (
    <li class={beaten ? "beaten" : ""}>
      <a href={record ? replayOf(record.match) : unmet} aria-label={label} title={label}>
        <Portrait face={rung} />
        {beaten && <Icon name="check" />}
      </a>
    </li>
  );
}

/** @param {{ record: GameRecord, title: string, own: boolean }} props */
export function GameCard({ record: { game, rating, trail, best, ladders }, title, own }) {
  const contests = rating ? [...new Set(ladders.map(({ contest }) => contest))] : [];
  return (
    <article class="card game-record" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {rating && <RatingFigure skill={rating} />}
      </header>
      {rating && (
        <p class="faint small">
          {recordOf(rating)}
          {rating.rank && " · "}
          {rating.rank && <a href={`/leaderboard?game=${game}`}>Rank {number(rating.rank)}</a>}
        </p>
      )}
      {trail.length > 1 && <Trail trail={trail} />}
      {contests.map((contest) => {
        const rungs = ladders.filter((rung) => rung.contest === contest);
        return (
          <div key={contest} class="climb">
            <p>
              {capitalise(rungs[0].contest_title)}{" "}
              <small>
                {rungs.filter(({ record }) => record?.wins).length} of {count(rungs.length, "rung")}
              </small>
            </p>
            <ol>
              {rungs.map((rung) => (
                <Step key={rung.player} game={game} rung={rung} own={own} />
              ))}
            </ol>
          </div>
        );
      })}
      {best && (
        <p class="best-score">
          <span>
            Best score <b>{number(best.score)}</b> {best.rank && <small>rank {number(best.rank)}</small>}
          </span>
          <ReplayLink match={best.match} of={`the best game of ${title}`} />
        </p>
      )}
    </article>
  );
}
