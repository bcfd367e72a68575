import { useId, useState } from "preact/hooks";
import { request } from "../net/api.js";
import { useErrand } from "../net/errand.js";
import { Button } from "../shell/button.jsx";
import { count, sentence } from "../shell/format.js";
import { Problem } from "../shell/notice.jsx";
import { submitting } from "../shell/options.jsx";
import { FormatSwitch, GameSwitch } from "../shell/pickers.jsx";
import { formatName, triesWord } from "./words.js";

/** @import { Choices, Taught, TimedBoot } from "./challenges" */

/** @typedef {TimedBoot & { choices: Record<string, Choices>, taught: Taught[] }} ClassesBoot */

const TRIES = [1, 2, 3, 5, 10].map((value) => ({ title: triesWord(value), value }));
const LENGTHS = [
  { title: "15 minutes", value: 15 },
  { title: "30 minutes", value: 30 },
  { title: "1 hour", value: 60 },
  { title: "2 hours", value: 120 },
  { title: "1 day", value: 1440 },
  { title: "1 week", value: 7 * 1440 },
  { title: "30 days", value: 30 * 1440 },
];

/** @param {{ label: string, choices: { title: string, value: number }[], value: number, onPick: (value: number) => void }} props */
function Menu({ label, choices, value, onPick }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onPick(Number(event.currentTarget.value))}>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.title}
          </option>
        ))}
      </select>
    </div>
  );
}

/** @param {{ boot: ClassesBoot }} props */
function Maker({ boot }) {
  const games = boot.games.filter(({ name }) => name in boot.choices);
  const [draft, setDraft] = useState({ title: "", game: games[0].name, kind: "solo", rung: 1, tries: 1, minutes: 60 });
  const { run, running, error } = useErrand();
  const { solo, contests } = boot.choices[draft.game];
  const contest = contests.find(({ name }) => name === draft.kind);
  /** @param {Partial<typeof draft>} changes */
  const change = (changes) => setDraft({ ...draft, ...changes });
  async function make() {
    const { id } = await request("/api/classes", JSON.stringify({ ...draft, rung: contest && draft.rung }));
    location.assign(`/class/${id}`);
  }

  return (
    <form class="card challenge-card class-maker" onSubmit={submitting(() => run(make))}>
      <GameSwitch games={games} value={draft.game} onPick={(game) => change({ game })} />
      <FormatSwitch
        game={draft.game}
        kinds={["solo", ...contests.map(({ name }) => name)]}
        value={draft.kind}
        onPick={(kind) => change({ kind })}
      />
      <p class="faint" role="status">
        {contest ? `Each student meets the same agent. ${sentence(contest.summary)}` : solo}
      </p>
      <div>
        <div class="field">
          <label for="class-title">Title</label>
          <input
            id="class-title"
            type="text"
            dir="auto"
            required
            maxLength={60}
            placeholder="Tuesday's AI class"
            value={draft.title}
            onInput={(event) => change({ title: event.currentTarget.value })}
          />
        </div>
        {contest && (
          <Menu
            label="Opponent"
            choices={contest.ladder.map((name, index) => ({ title: `${name} (${index + 1} of 5)`, value: index + 1 }))}
            value={draft.rung}
            onPick={(rung) => change({ rung })}
          />
        )}
        <Menu label="Each student has" choices={TRIES} value={draft.tries} onPick={(tries) => change({ tries })} />
        <Menu label="Open for" choices={LENGTHS} value={draft.minutes} onPick={(minutes) => change({ minutes })} />
      </div>
      <Button look="primary" icon="link" submit disabled={running}>
        Make the link
      </Button>
      <Problem error={error} />
    </form>
  );
}

/** @param {{ boot: ClassesBoot }} props */
export function Classes({ boot }) {
  return (
    <div class="page">
      <header>
        <h1>Class link</h1>
        <p>Give a group one challenge on one seed, and watch the results come in. Nobody signs up.</p>
      </header>
      <Maker boot={boot} />
      {boot.taught.length > 0 && <h2>Your classes</h2>}
      <ul class="challenge-list">
        {boot.taught.map((each) => (
          <li key={each.id} class="card">
            <div>
              <h3>
                <a href={`/class/${each.id}`}>
                  <bdi>{each.title}</bdi>
                </a>
              </h3>
              <p class="faint small">
                {formatName(each)}. {count(each.students, "student")}.
              </p>
            </div>
            <span class={each.open ? "tag accent" : "tag"}>{each.open ? "Open" : "Closed"}</span>
          </li>
        ))}
      </ul>
      <p class="faint small">Your classes belong to this browser, so make one on the computer that you teach from.</p>
    </div>
  );
}
