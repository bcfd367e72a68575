import { useState } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { sentence } from "../shell/format.js";
import { submitting } from "../shell/options.jsx";
import { FormatSwitch, GameSwitch, LadderPicker } from "../shell/pickers.jsx";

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
      <GameSwitch games={games} value={game.name} onPick={(name) => setWanted({ ...wanted, game: name })} />
      <FormatSwitch game={game.name} value={contest.name} onPick={(kind) => setWanted({ ...wanted, kind })} />
      <p class="faint">{sentence(contest.summary)}</p>
      <LadderPicker rungs={contest.ladder} value={wanted.rung} onPick={(rung) => setWanted({ ...wanted, rung })} />
      <div class="booth-join">
        {children}
        <Button look="primary" icon="versus" submit>
          Join the line
        </Button>
      </div>
    </form>
  );
}
