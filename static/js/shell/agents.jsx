import { useGame } from "./context.js";
import { sentence } from "./format.js";
import { OptionFields } from "./options.jsx";
import { changedOptions, formatSpec, parseSpec } from "./spec.js";

/** @import { Options } from "./spec.js" */

/** Every game has an agent of this name: its strongest. */
export const CHAMPION = "champion";

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.spec "" for none
 * @param {string} [props.none] offers no agent, under this text
 * @param {(spec: string) => void} props.onChange
 */
export function AgentSelect({ label, spec, none, onChange }) {
  const { agents } = useGame();
  return (
    <select aria-label={label} value={parseSpec(spec).name} onChange={(event) => onChange(event.currentTarget.value)}>
      {none && <option value="">{none}</option>}
      {agents.map(({ name, summary }) => (
        <option key={name} value={name} title={summary}>
          {name}
        </option>
      ))}
    </select>
  );
}

/**
 * An agent's spec without the options that are at their defaults.
 * @param {{ spec: string }} props
 */
export function AgentName({ spec }) {
  const { name, options } = parseSpec(spec);
  const schema = useGame().agents.find((known) => known.name === name)?.options;
  return <span title={spec}>{schema ? formatSpec(name, changedOptions(schema, options)) : spec}</span>;
}

/**
 * How an agent works and, given `onChange`, its options.
 * @param {{ spec: string, onChange?: (spec: string) => void }} props
 */
export function AgentAbout({ spec, onChange }) {
  const { name, options } = parseSpec(spec);
  const agent = useGame().agents.find((known) => known.name === name);
  if (!agent) return null;
  /** @param {Options} values */
  const change = (values) =>
    onChange?.(formatSpec(name, Object.fromEntries(Object.entries(values).filter(([, v]) => v))));
  return (
    <div class="about">
      <p>
        <span class="tag">{name}</span> <strong>{sentence(agent.summary)}</strong>
      </p>
      <p class="faint">{agent.how}</p>
      {onChange ? (
        <OptionFields schema={agent.options} values={options} onChange={change} />
      ) : (
        spec !== name && <p class="faint">{spec}</p>
      )}
    </div>
  );
}
