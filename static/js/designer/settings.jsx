import { COLOURS } from "../games/match3/grid.js";
import { Switch } from "../shell/button.jsx";
import { capitalise } from "../shell/format.js";
import { Gem } from "./gem.jsx";
import { LONGEST_NAME, RANGES, recoloured, resized } from "./level.js";
import { NumberBox, Stepper } from "./stepper.jsx";

/** @import { Edit } from "./draft.js" */
/** @import { Level } from "./level.js" */

const SPECIALS = [
  { title: "Off", value: false },
  { title: "On", value: true },
];

/** @param {{ level: Level, edit: Edit }} props */
function Goal({ level, edit }) {
  return (
    <fieldset class="design-goal">
      <legend>
        Goal <small>tiles to clear, of any colour or of each</small>
      </legend>
      {["score", ...COLOURS.slice(0, level.colours)].map((kind, place) => (
        <div key={kind} title={capitalise(kind)}>
          {place === 0 ? <span aria-hidden="true">Any</span> : <Gem colour={place - 1} />}
          <NumberBox
            label={place === 0 ? "Goal: any tiles (score)" : `Goal: ${kind} tiles`}
            value={level.goal[kind] || undefined}
            range={RANGES.goal}
            optional
            onChange={(amount) => edit((now) => ({ ...now, goal: { ...now.goal, [kind]: amount } }))}
          />
        </div>
      ))}
    </fieldset>
  );
}

/** @param {{ level: Level, edit: Edit }} props */
export function Settings({ level, edit }) {
  const [width, height] = [level.rows[0].length, level.rows.length];
  /** @type {[string, number, [number, number], (now: Level, to: number) => Level][]} */
  const numbers = [
    ["Width", width, RANGES.side, (now, to) => resized(now, to, height)],
    ["Height", height, RANGES.side, (now, to) => resized(now, width, to)],
    ["Colours", level.colours, RANGES.colours, recoloured],
    ["Moves", level.moves, RANGES.moves, (now, moves) => ({ ...now, moves })],
  ];
  return (
    <div class="design-settings">
      <input
        type="text"
        aria-label="Name"
        placeholder="Name this level"
        maxLength={LONGEST_NAME}
        value={level.name}
        onInput={({ currentTarget }) => {
          const name = currentTarget.value.replace(/[^\p{L}\p{M}\p{N}\p{P}\p{S}]/gu, " ");
          edit((now) => ({ ...now, name }), "name");
        }}
      />
      {numbers.map(([label, value, range, change]) => (
        <Stepper
          key={label}
          label={label}
          value={value}
          range={range}
          onChange={(to, gesture) => edit((now) => change(now, to), gesture)}
        />
      ))}
      <Goal level={level} edit={edit} />
      <div class="design-specials">
        <span>
          Special tiles <small>from longer runs</small>
        </span>
        <Switch
          label="Special tiles"
          small
          choices={SPECIALS}
          value={level.specials}
          onPick={(specials) => edit((now) => ({ ...now, specials }))}
        />
      </div>
    </div>
  );
}
