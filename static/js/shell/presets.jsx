import { useGame } from "./context.js";
import { parseSpec, shortSpec } from "./spec.js";

/** @import { Preset } from "../games/game" */
/** @import { Catalogue } from "../net/protocol" */
/** @import { Options } from "./spec.js" */

/**
 * The preset that a match is played under, if any.
 * @param {Catalogue} game
 * @param {Preset[] | undefined} presets
 * @param {string} spec
 */
export const presetOf = (game, presets, spec) =>
  presets?.find(({ options }) => shortSpec(game, options) === shortSpec(game, parseSpec(spec).options));

/** @param {{ presets: Preset[] | undefined, spec: string, onPick: (options: Options) => void }} props */
export function PresetSwitch({ presets, spec, onPick }) {
  const current = presetOf(useGame(), presets, spec);
  if (!presets) return null;
  return (
    <fieldset class="switch presets" aria-label="Mode">
      {presets.map((preset) => (
        <button
          key={preset.title}
          type="button"
          aria-pressed={preset === current}
          onClick={() => onPick(preset.options)}
        >
          {preset.title}
        </button>
      ))}
    </fieldset>
  );
}
