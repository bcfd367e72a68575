import { usePolled } from "../net/polled.js";
import { Button } from "../shell/button.jsx";
import { Problem } from "../shell/notice.jsx";
import { Closing } from "./closing.jsx";
import { dayName, placing } from "./words.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Overview, TimedBoot } from "./challenges" */

const POLL_MS = 15_000;

/** @param {{ days: number }} props */
export const Streak = ({ days }) => (days > 0 ? <span class="tag accent">{days}-day streak</span> : null);

/** @param {{ boot: TimedBoot }} props */
export function Dailies({ boot }) {
  /** @type {{ value: Overview | null, error: Refusal | null }} */
  const { value: today, error } = usePolled("/api/daily", POLL_MS);
  return (
    <div class="page">
      <header>
        <h1>Daily challenge</h1>
        <p>Everybody plays the same seed, and has one try at each game. Replays open when the day ends.</p>
        {today && (
          <p class="faint">
            {dayName(today.day)}. <Closing at={today.closes_at} now={boot.now} /> <Streak days={today.streak} />
          </p>
        )}
      </header>
      <Problem error={error} />
      <ul class="challenge-list">
        {today?.games.map((day) => {
          const title = boot.games.find(({ name }) => name === day.game)?.title;
          return (
            <li key={day.game} class="card">
              <div>
                <h2>{title}</h2>
                <p class="faint">{day.summary}</p>
                <p class="small">{day.players > 0 ? placing(day) : "Nobody has played yet"}</p>
              </div>
              <Button look={day.you?.finished ? undefined : "primary"} href={`/daily/${day.game}`}>
                {day.you?.finished ? "Table" : day.you ? "Go on" : "Play"} <span class="unseen">{title}</span>
              </Button>
            </li>
          );
        })}
      </ul>
      <p class="faint">
        Teaching, or with a group? <a href="/class">Make a class link</a> with a table of its own.
      </p>
    </div>
  );
}
