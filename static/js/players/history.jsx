import { useRef } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { capitalise, number, outcomeWords } from "../shell/format.js";
import { link, setQuery, useQuery } from "../shell/query.js";
import { titleOf } from "../shell/titles.js";
import { useFetched } from "./fetched.js";
import { Change, Pending, ReplayLink, When } from "./figures.jsx";
import { PlayerName } from "./name.jsx";

/** @import { Answer } from "../net/answer.js" */
/** @import { MatchResult, Profile, ResultsPage } from "./players" */

/** @param {{ result: MatchResult, player: string, title: string }} props */
function Row({ result: { match, title: kind, rated, challenge, finished_at, seats }, player, title }) {
  const own = seats.find((seat) => seat.player === player) ?? seats[0];
  const rival = seats.find((seat) => seat !== own);
  const verb = capitalise(outcomeWords(own.points));
  const what = `${title} ${kind}${rival ? ` against ${rival.name}` : ""}`;
  const standing = challenge ? "challenge" : rated ? "rated" : rival ? "unrated" : own.exemption;
  return (
    <li>
      <p>
        {rival ? (
          <>
            <span>{verb}</span> <PlayerName name={rival.name} player={rival.player} bot={rival.species === "bot"} />
          </>
        ) : (
          `Scored ${number(own.score)}`
        )}
        {own.change !== null && <Change change={own.change} />}
      </p>
      <small>
        {title} {kind} · {standing && `${standing} · `}
        <When time={finished_at} />
      </small>
      <p class="history-links">
        {own.species !== "agent" && (
          <a
            class="replay-link"
            href={link(`/review/${match}`, { seat: seats.indexOf(own) })}
            aria-label={`Review ${what}`}
          >
            Review
          </a>
        )}
        <ReplayLink match={match} of={what} />
      </p>
    </li>
  );
}

/** @param {{ profile: Profile, titles: Record<string, string> }} props */
export function History({ profile: { player, species }, titles }) {
  const { game, before } = useQuery();
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  /** @type {Answer<ResultsPage>} */
  const answer = useFetched(link(`/api/players/${player}/results`, { game, before }));
  const page = answer.value;

  /** @param {string | null} match */
  function turnTo(match) {
    setQuery({ before: match });
    heading.current?.focus();
  }

  return (
    <section class="match-history" aria-label="Matches">
      <header>
        <h2 ref={heading} tabIndex={-1}>
          Matches
        </h2>
        {species !== "agent" && (
          <select
            aria-label="Game"
            value={game ?? ""}
            onInput={(event) => setQuery({ game: event.currentTarget.value, before: null })}
          >
            <option value="">All games</option>
            {Object.entries(titles).map(([name, title]) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        )}
      </header>
      {!page ? (
        <Pending answer={answer} />
      ) : page.results.length === 0 ? (
        <p class="card empty">No finished matches yet.</p>
      ) : (
        <ol class="card">
          {page.results.map((result) => (
            <Row key={result.match} result={result} player={player} title={titleOf(result.game)} />
          ))}
        </ol>
      )}
      {(before || page?.next) && (
        <div class="actions">
          <Button icon="first" disabled={!before} onClick={() => turnTo(null)}>
            Newest
          </Button>
          <Button icon="forward" disabled={!page?.next} onClick={() => turnTo(page?.next ?? null)}>
            Older
          </Button>
        </div>
      )}
    </section>
  );
}
