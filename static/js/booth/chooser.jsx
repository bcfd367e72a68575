import { useState } from "preact/hooks";
import { Button, Switch } from "../shell/button.jsx";
import { capitalise, sentence } from "../shell/format.js";
import { submitting } from "../shell/options.jsx";
import { Portrait } from "../shell/portrait.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Choice, PhoneBoot } from "./booth" */

/**
 * @param {object} props
 * @param {PhoneBoot} props.boot
 * @param {Choice | null} props.last what was chosen before
 * @param {(choice: Choice) => void} props.onJoin
 * @param {ComponentChildren} props.children shown with the button
 */
export function Chooser({ boot: { games, menu }, last, onJoin, children }) {
  const [wanted, setWanted] = useState({ game: last?.game, kind: last?.kind, rung: last?.rung ?? 1 });
  const game = games.find(({ name }) => name === wanted.game) ?? games[0];
  const contest = menu[game.name].find(({ name }) => name === wanted.kind) ?? menu[game.name][0];
  const join = () => onJoin({ game: game.name, kind: contest.name, rung: wanted.rung });
  return (
    <form class="booth-chooser" onSubmit={submitting(join)}>
      <Switch
        label="Game"
        choices={games.map(({ name, title }) => ({ title, value: name }))}
        value={game.name}
        onPick={(name) => setWanted({ ...wanted, game: name })}
      />
      <Switch
        label="Format"
        choices={menu[game.name].map(({ name, title }) => ({ title: capitalise(title), value: name }))}
        value={contest.name}
        onPick={(kind) => setWanted({ ...wanted, kind })}
      />
      <p class="faint">{sentence(contest.summary)}</p>
      <fieldset class="ladder" aria-label="Opponent, weakest first">
        {contest.ladder.map(({ name, blurb }, index) => (
          <label key={index} class="rung">
            <input
              type="radio"
              name="rung"
              checked={index + 1 === wanted.rung}
              onChange={() => setWanted({ ...wanted, rung: index + 1 })}
            />
            <Portrait face={index + 1} />
            <strong>{name}</strong>
            <span class="faint">{blurb}</span>
          </label>
        ))}
      </fieldset>
      <div class="booth-join">
        {children}
        <Button look="primary" icon="versus" submit>
          Join the line
        </Button>
      </div>
    </form>
  );
}
