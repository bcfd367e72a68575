import { useRef } from "preact/hooks";
import { OnlineBots } from "../bots/versus.jsx";
import { ChallengeFriend } from "../friends/challenge.jsx";
import { useFetched } from "../players/fetched.js";
import { RatingFigure } from "../players/figures.jsx";
import { StakeChoice } from "../players/stake.jsx";
import { Button } from "../shell/button.jsx";
import { useGame, useWord } from "../shell/context.js";
import { count, perSecond, sentence } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { OptionFields, submitting } from "../shell/options.jsx";
import { FormatSwitch, LadderPicker } from "../shell/pickers.jsx";
import { setQuery, useQuery, wholeNumber } from "../shell/query.js";

/** @import { Answer } from "../net/answer.js" */
/** @import { Contest, Schema } from "../net/protocol" */
/** @import { Ladders } from "../players/players" */

/** @type {Schema} */
const PACE = {
  properties: {
    pace: {
      type: "number",
      minimum: 0.25,
      maximum: 10,
      description: "How often your opponent plays, per second. Choosing one makes the match practice.",
    },
  },
};

/** @param {{ contest: Contest, people?: boolean }} props */
export function Rules({ contest, people }) {
  const rules = {
    Ends: contest.end,
    Winner: contest.winner,
    "Tie-break": contest.tie_break,
    Clock: contest.turn_seconds
      ? `${count(contest.turn_seconds, "second")} a move, or it is made for you`
      : contest.layout === "timed"
        ? `You play at your own speed, and your opponent at ${people ? "theirs" : "a steady pace"}`
        : "You both move on the same steady beat",
  };
  return (
    <dl class="rules">
      {Object.entries(rules).map(([name, rule]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{sentence(rule)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** @param {{ onStart: (format: string, rung: number) => void }} props */
export function Lobby({ onStart }) {
  const game = useGame();
  const query = useQuery();
  const move = useWord("move");
  const paceGiven = useRef(query.pace !== undefined).current;
  const contest = game.contests.find(({ name }) => name === query.format) ?? game.contests[0];
  /** @type {Answer<Ladders>} */
  const { value: standing } = useFetched(`/api/me/ladders/${game.name}`);
  const met = standing?.ladders.filter((rung) => rung.contest === contest.name);
  const ladder = contest.ladder.map((opponent, index) => ({
    ...opponent,
    rung: index + 1,
    beaten: Boolean(met?.[index].record?.wins),
    skill: met?.[index].skill,
  }));
  const chosen =
    ladder.find(({ rung }) => rung === wholeNumber(query.rung)) ??
    ladder.find(({ beaten }) => !beaten) ??
    ladder[ladder.length - 1];
  const rungs = ladder.map(({ name, blurb, pace, beaten, skill }) => ({
    name,
    blurb,
    facts: (
      <>
        {skill && <RatingFigure skill={skill} />}{" "}
        {contest.layout === "timed" && pace && <span class="tag">{perSecond(pace, move)}</span>}{" "}
        {beaten && (
          <span class="tag accent">
            <Icon name="check" /> Beaten
          </span>
        )}
      </>
    ),
  }));

  return (
    <form class="lobby" onSubmit={submitting(() => onStart(contest.name, chosen.rung))}>
      <h1>{game.title} versus</h1>
      <div class="lobby-format">
        <FormatSwitch game={game.name} value={contest.name} onPick={(format) => setQuery({ format })} />
        <p>{sentence(contest.summary)}</p>
        <Rules contest={contest} />
        <StakeChoice paced={contest.layout === "timed" && Boolean(query.pace)} rating={standing?.rating} />
        {contest.layout === "timed" && (
          <details open={paceGiven}>
            <summary>{game.ui.Settings ? "Pace and controls" : "Pace"}</summary>
            <OptionFields schema={PACE} values={query} onChange={({ pace }) => setQuery({ pace })} />
            {game.ui.Settings && <game.ui.Settings />}
          </details>
        )}
      </div>
      <LadderPicker rungs={rungs} value={chosen.rung} onPick={(rung) => setQuery({ rung })}>
        <OnlineBots kind={contest.name} />
      </LadderPicker>
      <div class="lobby-start">
        <Button look="primary" icon="versus" submit>
          Play {chosen.name}
        </Button>
        <ChallengeFriend contest={contest} />
      </div>
    </form>
  );
}
