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
 */
export function presetOf(game, presets, spec) {
  const played = parseSpec(spec).options;
  return presets?.find(
    ({ options }) => shortSpec(game, { ...options, ...speedOf(game, played) }) === shortSpec(game, played),
  );
}

/** @param {{ presets: Preset[] | undefined, spec: string, onPick: (options: Options) => void }} props */
export function PresetSwitch({ presets, spec, onPick }) {
  const game = useGame();
  if (!presets) return null;
  return (
    <Switch
      label="Mode"
      small
      choices={presets.map((preset) => ({ title: preset.title, value: preset }))}
      value={presetOf(game, presets, spec)}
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
