import { usePolled } from "../net/polled.js";
import { ReplayLink } from "../players/figures.jsx";
import { useMe } from "../players/me.js";
import { PlayerName } from "../players/name.jsx";
import { NicknameForm } from "../players/nickname.jsx";
import { ReviewButton } from "../review/button.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { count, number, ordinal, sentence } from "../shell/format.js";
import { Loading, Notice, Reconnecting } from "../shell/notice.jsx";
import { link, useQuery } from "../shell/query.js";
import { optionSettings, parseSpec } from "../shell/spec.js";
import { ShareResult, StartTry } from "./actions.jsx";
import { Closing, useTimeUntil } from "./closing.jsx";
import { Streak } from "./dailies.jsx";
import { dayName, placing } from "./words.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { DailyRow, DailyTable, TimedBoot } from "./challenges" */

const POLL_MS = 4000;
const LATE_MS = 10 * 60_000;

/** @param {{ table: DailyTable, now: string }} props */
function YourTry({ table, now }) {
  const { you, open, players } = table;
  const { name } = useGame();
  const isLate = useTimeUntil(table.closes_at, now) < LATE_MS;
  if (you && (you.finished || !open)) {
    return (
      <>
        <p class="challenge-score">
          <b>{count(you.score, "point")}</b> {ordinal(you.rank)} of {number(players)}
          {open && " so far"}
        </p>
        <div class="actions">
          <ShareResult table={table} />
          <ReviewButton match={you.match} />
        </div>
      </>
    );
  }
  if (!open) return null;
  return (
    <>
      <StartTry api={`/api/daily/${name}`}>{you ? "Go on with my try" : "Start my one try"}</StartTry>
      <p class="faint small">
        {you ? "If you leave it, it counts as it stands. " : "It has no hints and no undo. "}
        {isLate && <strong>The day is nearly over, and a try stops when it ends. </strong>}
        {!you && <a href={usePractice(table)}>Practise on another seed first</a>}
      </p>
    </>
  );
}

/** @param {DailyTable} table */
function usePractice({ spec, seed }) {
  const game = useGame();
  return link(`/play/${game.name}`, { ...optionSettings(game.options, parseSpec(spec).options), seed });
}

/** @param {{ match: string | null, name: string }} props */
const Replay = ({ match, name }) => <td>{match && <ReplayLink match={match} of={`${name}'s try`} />}</td>;

/** @param {{ row: DailyRow }} props */
const Row = ({ row }) => (
  <tr aria-current={row.you || undefined}>
    <td>{number(row.rank)}</td>
    <th scope="row">
      <PlayerName name={row.name ?? "Player"} player={row.player} /> {row.you && <span class="tag accent">You</span>}{" "}
      {row.playing && <span class="tag">Unfinished</span>}
    </th>
    <td>{number(row.score)}</td>
    <Replay match={row.playing ? null : row.match} name={row.name ?? "a player"} />
  </tr>
);

/** @param {{ table: DailyTable }} props */
function Standings({ table: { rows, mark, you, players, open } }) {
  const me = useMe();
  const unlisted = you && !rows.some((row) => row.you);
  const own = unlisted
    ? [{ ...you, name: me?.name ?? null, player: null, you: true, playing: open && !you.finished }]
    : [];
  const lines = [...rows, ...own].map((row, index) => <Row key={index} row={row} />);
  if (mark) {
    const ahead = [...rows, ...own].filter(({ score }) => score > mark.score).length;
    const line = (
      <tr key="mark" class="faint">
        <td />
        <th scope="row">
          {mark.name} <span class="tag">Agent to beat</span>
        </th>
        <td>{number(mark.score)}</td>
        <Replay match={mark.match} name={mark.name} />
      </tr>
    );
    lines.splice(ahead, 0, line);
  }
  return (
    <section class="challenge-results">
      <h2>
        {open ? "Today's table" : "Final table"} <small>{count(players, "player")}</small>
      </h2>
      <table class="card league">
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col">Player</th>
            <th scope="col">Score</th>
            <td />
          </tr>
        </thead>
        <tbody>{lines}</tbody>
      </table>
      {players === 0 && <p class="faint">{open ? "Nobody has played yet. Be the first." : "Nobody played."}</p>}
      {players > rows.length && <p class="faint">These are the best {rows.length}.</p>}
    </section>
  );
}

/** @param {{ table: DailyTable }} props */
function EarlierDays({ table: { earlier } }) {
  if (earlier.length === 0) return null;
  return (
    <nav class="earlier" aria-label="Earlier days">
      <h2>Earlier days</h2>
      <ul>
        {earlier.map((each) => (
          <li key={each.day}>
            <a href={`?day=${each.day}`}>{dayName(each.day)}</a> <small>{placing(each)}</small>
          </li>
        ))}
      </ul>
    </nav>
  );
}

/** @param {{ table: DailyTable }} props */
function Unsealed({ table }) {
  return (
    <p class="faint">
      This day is over. Its seed was {table.seed}: <a href={usePractice(table)}>play it for practice</a>, or go to{" "}
      <a href={location.pathname}>today's challenge</a>.
    </p>
  );
}

/** @param {{ boot: TimedBoot }} props */
export function Daily({ boot }) {
  const game = useGame();
  const me = useMe();
  /** @type {{ value: DailyTable | null, error: Refusal | null, refresh: () => void }} */
  const { value: table, error, refresh } = usePolled(link(`/api/daily/${game.name}`, { day: useQuery().day }), POLL_MS);
  if (!table) {
    if (!error) return <Loading />;
    return (
      <Notice title="That day did not open">
        <p role="alert">{sentence(error.message)}</p>
        <Button look="primary" href={location.pathname}>
          Today's challenge
        </Button>
      </Notice>
    );
  }
  return (
    <div class="page wide challenge">
      <div class="challenge-side">
        <header>
          <p class="small">
            <a href="/daily">All daily challenges</a>
          </p>
          <h1>Daily {game.title}</h1>
          <p class="faint">
            {dayName(table.day)} {table.open && <Streak days={table.streak} />}
          </p>
          <p>{table.summary}</p>
        </header>
        <div class="card challenge-card">
          <YourTry table={table} now={boot.now} />
          {table.open ? (
            <p class="faint small">
              <Closing at={table.closes_at} now={boot.now} /> The seed and all replays open then.
            </p>
          ) : (
            <Unsealed table={table} />
          )}
          {table.you && me?.name === null && <NicknameForm label="Your name in the table" onSaved={refresh} />}
        </div>
      </div>
      <Standings table={table} />
      <EarlierDays table={table} />
      <Reconnecting connected={!error}>The table may be out of date.</Reconnecting>
    </div>
  );
}
