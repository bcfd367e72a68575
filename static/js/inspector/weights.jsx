import { useId, useRef } from "preact/hooks";
import { useGame } from "../shell/context.js";
import { number } from "../shell/format.js";
import { formatSpec, parseSpec } from "../shell/spec.js";

/** @import { Term } from "../net/protocol" */

/**
 * @typedef {object} Tuning
 * @property {string} spec the agent whose weights are shown
 * @property {(spec: string) => void} onInput while a slider moves
 * @property {(spec: string) => void} [onCommit] when it is let go
 */

const NOTCHES = 100;

/**
 * An option's whole range is mostly absurd, so a slider runs to three times the weight either side of zero.
 * @param {number} weight
 * @param {number} typical the size to go by if the weight is zero
 * @param {{ minimum?: number, maximum?: number }} limits
 */
function rangeAround(weight, typical, { minimum = -Infinity, maximum = Infinity }) {
  const reach = 3 * (Math.abs(weight) || typical);
  const step = 10 ** Math.floor(Math.log10((2 * reach) / NOTCHES));
  const end = Number((Math.ceil(reach / step) * step).toPrecision(6));
  return { min: Math.max(-end, minimum), max: Math.min(end, maximum), step };
}

/** @param {{ term: Term, option: string, typical: number, tuning: Tuning }} props */
export function WeightSlider({ term, option, typical, tuning: { spec, onInput, onCommit } }) {
  const { name, options } = parseSpec(spec);
  const schema = useGame().agents.find((agent) => agent.name === name)?.options.properties?.[option];
  const given = Number(options[option]);
  const weight = Number.isNaN(given) ? (term.weight ?? 0) : given;
  // The range stays as it was at first, or the thumb would run away from the pointer.
  const range = useRef(rangeAround(weight, typical, schema?.anyOf?.[0] ?? schema ?? {})).current;
  const zero = useId();
  if (!schema) return null;
  /** @param {HTMLInputElement} input */
  const specOf = ({ value }) => formatSpec(name, { ...options, [option]: value });
  return (
    <>
      <datalist id={zero}>
        <option value={0} />
      </datalist>
      <input
        list={zero}
        type="range"
        aria-label={`Weight of ${term.name}`}
        aria-valuetext={number(weight)}
        title={schema.description}
        {...range}
        value={weight}
        onInput={(event) => onInput(specOf(event.currentTarget))}
        onChange={(event) => onCommit?.(specOf(event.currentTarget))}
      />
    </>
  );
}
