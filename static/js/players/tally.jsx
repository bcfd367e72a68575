import { count, number } from "../shell/format.js";
import { Portrait } from "../shell/portrait.jsx";
import { replayOf } from "../shell/query.js";
import { useFetched } from "./fetched.js";
import { Pending } from "./figures.jsx";

/** @import { Answer } from "../net/answer.js" */
/** @import { GameSummary } from "../net/protocol" */
/** @import { Side, Tally } from "./players" */

/** @type {Record<Side, string>} */
const LATEST = { humans: "win by a human", draws: "draw", machines: "win by a machine" };
const SIDES = /** @type {Side[]} */ (Object.keys(LATEST));

/** @param {{ counts: number[] }} props one for each side */
function Tug({ counts }) {
  return (
    <span class="tug" aria-hidden="true">
      {SIDES.map(
        (side, index) => counts[index] > 0 && <span key={side} data-side={side} style={{ flexGrow: counts[index] }} />,
      )}
    </span>
  );
}

/** @param {{ tally: Tally, title: string }} props */
function GameRow({ tally, title }) {
  return (
    <tr>
      <th scope="row">
        {title}
        <Tug counts={SIDES.map((side) => tally[side].matches)} />
      </th>
      {SIDES.map((side) => {
        const { matches, match } = tally[side];
        const label = `${number(matches)}: replay the latest ${LATEST[side]} at ${title}`;
        return (
          <td key={side}>
            {match ? (
              <a class="replay-link" href={replayOf(match)} aria-label={label}>
                {number(matches)}
              </a>
            ) : (
              0
            )}
          </td>
        );
      })}
    </tr>
  );
}

/** @param {{ tallies: Tally[] }} props */
export function TallyTotal({ tallies }) {
  const totals = SIDES.map((side) => tallies.reduce((sum, tally) => sum + tally[side].matches, 0));
  const [humans, draws, machines] = totals;
  return (
    <section class="card tally-total" aria-label="All games">
      <p>
        <Portrait face="person" /> <b>{number(humans)}</b> Humans
      </p>
      <small>{humans + draws + machines > 0 ? count(draws, "draw") : "No matches yet"}</small>
      <p>
        <Portrait face={5} /> <b>{number(machines)}</b> Machines
      </p>
      <Tug counts={totals} />
    </section>
  );
}

/** @param {{ games: GameSummary[] }} props */
export function TallyBoard({ games }) {
  /** @type {Answer<{ games: Tally[] }>} */
  const answer = useFetched("/api/tally");
  const tallies = answer.value?.games;
  if (!tallies) return <Pending answer={answer} />;
  return (
    <>
      <TallyTotal tallies={tallies} />
      <table class="card league tally" aria-label="Wins in each game">
        <thead>
          <tr>
            {["Game", "Humans", "Draws", "Machines"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tallies.map((tally, index) => (
            <GameRow key={tally.game} tally={tally} title={games[index].title} />
          ))}
        </tbody>
      </table>
      <p class="faint small">
        Every rated match between a person and an agent or a bot, weak or strong. Each number opens the latest such
        match.
      </p>
    </>
  );
}
