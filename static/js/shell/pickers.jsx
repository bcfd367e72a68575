import { Switch } from "./button.jsx";
import { Portrait } from "./portrait.jsx";
import { summaryOf } from "./titles.js";

/** @import { ComponentChildren } from "preact" */
/** @import { GameSummary } from "../net/protocol" */

/** @typedef {{ value: string, onPick: (name: string) => void, small?: boolean }} Picking */

/** @param {Picking & { games: GameSummary[] }} props */
export const GameSwitch = ({ games, ...picking }) => (
  <Switch label="Game" choices={games.map(({ name, title }) => ({ title, value: name }))} {...picking} />
);

/** @param {Picking & { game: string, kinds?: string[] }} props without `kinds`, all of the game's contests */
export function FormatSwitch({ game, kinds, ...picking }) {
  const formats = summaryOf(game)?.formats ?? {};
  const choices = (kinds ?? Object.keys(formats)).map((kind) => ({ title: formats[kind] ?? "Solo run", value: kind }));
  return <Switch label="Format" choices={choices} {...picking} />;
}

/**
 * @param {object} props
 * @param {{ name: string, blurb: string, facts?: ComponentChildren }[]} props.rungs
 * @param {number} props.value from 1
 * @param {(rung: number) => void} props.onPick
 * @param {ComponentChildren} [props.children] other opponents
 */
export function LadderPicker({ rungs, value, onPick, children }) {
  return (
    <fieldset class="ladder" aria-label="Opponent, weakest first">
      {rungs.map(({ name, blurb, facts }, index) => (
        <label key={index} class="rung">
          <input type="radio" name="rung" checked={index + 1 === value} onChange={() => onPick(index + 1)} />
          <Portrait face={index + 1} />
          <strong>
            {name} {facts}
          </strong>
          <span class="faint">{blurb}</span>
        </label>
      ))}
      {children}
    </fieldset>
  );
}
