import { Problem } from "../shell/notice.jsx";
import { Portrait } from "../shell/portrait.jsx";
import { replayOf } from "../shell/query.js";
import { PlayerName } from "./name.jsx";

/** @import { Answer } from "../net/answer.js" */
/** @import { Named, Skill, WinsAndLosses } from "./players" */

const DAY = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const AGO = new Intl.RelativeTimeFormat("en", { style: "short" });

/** @param {Named} named */
export const faceFor = ({ species, rung }) => rung ?? species;

/** @param {{ named: Named }} props */
export function Who({ named }) {
  return (
    <span class="who">
      <Portrait face={faceFor(named)} />
      <PlayerName name={named.name} player={named.player} bot={named.species === "bot"} />
      {named.contest_title && <small>{named.contest_title}</small>}
    </span>
  );
}

/** @param {{ skill: Skill }} props */
export function RatingFigure({ skill: { rating, margin, provisional } }) {
  return (
    <span class="rating-figure">
      <b>
        {rating}
        {provisional && (
          <span role="img" aria-label=" provisional" title="Provisional">
            ?
          </span>
        )}
      </b>{" "}
      <small>± {margin}</small>
    </span>
  );
}

/** @param {{ change: number }} props */
export function Change({ change }) {
  const [sign, way] = change > 0 ? ["+", "up"] : change < 0 ? ["−", "down"] : ["±", ""];
  return <span class={`rating-change ${way}`}>{sign + Math.abs(change)}</span>;
}

/** @param {WinsAndLosses} record */
export const recordOf = ({ wins, draws, losses }) => `${wins} won, ${draws ? `${draws} drawn, ` : ""}${losses} lost`;

/** @param {{ time: string }} props */
export function When({ time }) {
  const date = new Date(time);
  const minutes = Math.floor((Date.now() - date.getTime()) / 60_000);
  const recently = minutes < 60 ? AGO.format(-minutes, "minute") : AGO.format(-Math.floor(minutes / 60), "hour");
  return <time dateTime={time}>{minutes < 1 ? "just now" : minutes < 24 * 60 ? recently : DAY.format(date)}</time>;
}

/** @param {{ match: string, of: string }} props `of` tells it from the page's other replays */
export function ReplayLink({ match, of }) {
  return (
    <a class="replay-link" href={replayOf(match)} aria-label={`Replay ${of}`}>
      Replay
    </a>
  );
}

/**
 * Stands in for an answer that has not come.
 * @param {{ answer: Answer<unknown> }} props
 */
export function Pending({ answer: { error, retry } }) {
  return (
    <div class="card empty">
      {error ? (
        <Problem error={error} retry={retry} />
      ) : (
        <p class="loading" role="status">
          Looking it up…
        </p>
      )}
    </div>
  );
}

export function AboutRatings() {
  return (
    <details class="about-ratings">
      <summary>How ratings work</summary>
      <p>
        People, bots and agents share one scale for each game. A newcomer starts at 1500, and a player 200 points ahead
        wins about three matches in four.
      </p>
      <p>
        A rating is an estimate. “1620 ± 180” means that the player's strength very likely (95%) lies between 1440 and
        1800. Until that margin is down to 250, a <b>?</b> marks the rating as provisional. The board ranks by the low
        end of the range, so one lucky win does not top it.
      </p>
      <p>
        An agent starts from a rough guess by its rung, with the same wide margin. It shows no rating until it has
        played a rated match here.
      </p>
      <p>
        Leaving a rated match loses it. Practice, hints and chosen seeds change nothing. Nor does a win over someone
        whom you already lead by five that day, or, after your first five matches, one against a provisional player far
        below you.
      </p>
    </details>
  );
}
