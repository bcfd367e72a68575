import { Switch } from "./button.jsx";
import { useGame } from "./context.js";
import { parseSpec, shortSpec } from "./spec.js";

/** @import { Preset } from "../games/game" */
/** @import { Game } from "./context.js" */
/** @import { Options } from "./spec.js" */

/**
 * The option that a game's speeds set, as it is in these options.
 * @param {Game} game
 * @param {Options} options
 * @returns {Options}
 */
const speedOf = ({ ui: { speeds } }, options) => (speeds ? { [speeds.option]: options[speeds.option] } : {});

/**
 * The preset that a match is played under, at whatever speed, if any.
 * @param {Game} game
 * @param {Preset[] | undefined} presets
 * @param {string} spec
 * @param {string} [agent] the one that plays, which decides between presets of the same options
 */
export function presetOf(game, presets, spec, agent = "") {
  const played = parseSpec(spec).options;
  const fitting = presets?.filter(
    ({ options }) => shortSpec(game, { ...options, ...speedOf(game, played) }) === shortSpec(game, played),
  );
  return fitting?.find((preset) => fitting.length === 1 || preset.agent === parseSpec(agent).name);
}

/** @param {{ presets: Preset[] | undefined, spec: string, agent?: string, onPick: (options: Options) => void }} props */
export function PresetSwitch({ presets, spec, agent: playing, onPick }) {
  const game = useGame();
  if (!presets) return null;
  const offered = presets.filter(
    ({ agent }) => !agent || game.agents.some(({ name }) => name === parseSpec(agent).name),
  );
  return (
    <Switch
      label="Mode"
      small
      choices={offered.map((preset) => ({ title: preset.title, value: preset }))}
      value={presetOf(game, presets, spec, playing)}
      onPick={({ options, agent, pace }) =>
        onPick({
          ...options,
          ...speedOf(game, parseSpec(spec).options),
          ...(agent && { agent }),
          ...(pace && { pace }),
        })
      }
    />
  );
}

/** @param {{ spec: string, onPick: (options: Options) => void }} props */
export function SpeedSwitch({ spec, onPick }) {
  const game = useGame();
  if (!game.ui.speeds) return null;
  const { option, choices } = game.ui.speeds;
  const { options } = parseSpec(spec);
  return (
    <Switch
      label="Speed"
      small
      choices={choices}
      value={options[option] ?? String(game.options.properties?.[option].default)}
      onPick={(speed) => onPick({ ...options, [option]: speed })}
    />
  );
}
