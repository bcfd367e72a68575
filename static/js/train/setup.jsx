import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { titleOf } from "../shell/format.js";
import { OptionFields, submitting } from "../shell/options.jsx";
import { formatSpec, parseSpec } from "../shell/spec.js";
import { NO_PLAN } from "./plan.js";

/** @import { Schema } from "../net/protocol" */
/** @import { LearnerOption } from "../net/training" */
/** @import { Options } from "../shell/spec.js" */
/** @import { Session } from "./session.js" */

const GROUPS = { rewards: "What it is rewarded for", features: "What it sees", learning: "How it learns" };

/**
 * Whatever is typed stays, even where it equals the default, or "0.2" could not grow into "0.25".
 * @param {Options} values
 */
const given = (values) => Object.fromEntries(Object.entries(values).filter(([, text]) => text));

/** @param {{ name: string, option: LearnerOption, value: string, onChange: (value: string) => void }} props */
function Parts({ name, option: { parts = [], description }, value, onChange }) {
  const chosen = value.split("+");
  /** @type {(part: string, wanted: boolean) => void} */
  const toggle = (part, wanted) =>
    onChange(parts.filter((each) => (each === part ? wanted : chosen.includes(each))).join("+"));
  return (
    <fieldset class="parts" aria-label={titleOf(name)}>
      <small>{description}</small>
      {parts.map((part) => (
        <label key={part}>
          <input
            type="checkbox"
            checked={chosen.includes(part)}
            // With none, the default would come back unasked.
            disabled={value === part}
            onChange={(event) => toggle(part, event.currentTarget.checked)}
          />
          {titleOf(part)}
        </label>
      ))}
    </fieldset>
  );
}

/**
 * Everything that can be set for a new run, behind one disclosure.
 * @param {{ session: Session, mostSeconds: number }} props
 */
export function Setup({ session: { offer, plan, edit, start }, mostSeconds }) {
  const game = useGame();
  const values = parseSpec(plan.learner ?? "").options;
  /** @param {Options} next */
  const setValues = (next) => edit({ learner: formatSpec(offer.name, given(next)) });
  /** @type {Schema} */
  const run = {
    properties: {
      seconds: {
        type: "number",
        minimum: 1,
        maximum: mostSeconds,
        default: offer.seconds,
        description: "How long it trains",
      },
      seed: { type: "integer", minimum: 0, default: 0, description: "Another seed brings other training games" },
    },
  };

  return (
    <details class="run-setup">
      <summary>Rewards, features and other options</summary>
      <form onSubmit={submitting(() => start())}>
        {Object.entries(GROUPS).map(([group, title]) => {
          const options = Object.entries(offer.options.properties).filter(([, option]) => option.group === group);
          if (options.length === 0) return null;
          return (
            <div key={group}>
              <h2>{title}</h2>
              {options.map(([name, option]) =>
                option.parts ? (
                  <Parts
                    key={name}
                    name={name}
                    option={option}
                    value={values[name] ?? String(option.default)}
                    onChange={(value) => setValues({ ...values, [name]: value })}
                  />
                ) : (
                  <OptionFields
                    key={name}
                    schema={{ properties: { [name]: option } }}
                    values={values}
                    onChange={setValues}
                  />
                ),
              )}
            </div>
          );
        })}
        <h2>The run</h2>
        <OptionFields schema={run} values={plan} onChange={({ seconds, seed }) => edit({ seconds, seed })} />
        <h2>The game</h2>
        <OptionFields
          schema={game.options}
          clashes={game.ui.clashes}
          values={parseSpec(plan.game ?? offer.game).options}
          onChange={(next) => edit({ game: formatSpec(game.name, given(next)) })}
        />
        <div class="actions">
          <Button look="primary" submit>
            Start with these options
          </Button>
          <Button onClick={() => edit({ ...NO_PLAN, learner: offer.name })}>Defaults</Button>
        </div>
      </form>
    </details>
  );
}
