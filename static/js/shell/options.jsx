import { useId } from "preact/hooks";
import { titleOf } from "./format.js";
import { defaultOf, withOption } from "./spec.js";

/** @import { GameUi } from "../games/game" */
/** @import { Schema } from "../net/protocol" */
/** @import { Options } from "./spec.js" */

/** @type {Schema} */
export const SEED = {
  properties: {
    seed: {
      type: "integer",
      minimum: 0,
      maximum: Number.MAX_SAFE_INTEGER,
      description: "The same seed brings the same luck. Leave it empty for a surprise.",
    },
  },
};

/** @param {{ name: string, option: Schema, value: string | undefined, onChange: (value: string) => void }} props */
function Field({ name, option, value, onChange }) {
  const id = useId();
  // An optional value is "this or null".
  const { type, minimum, maximum, enum: listed } = option.anyOf?.[0] ?? option;
  const choices = (listed ?? option.examples)?.map(String);
  const fallback = String(option.default ?? "");
  const shared = {
    id,
    "aria-describedby": option.description && `${id}-about`,
    /** @param {{ currentTarget: { value: string } }} event */
    onInput: (event) => onChange(event.currentTarget.value),
  };
  const text = { ...shared, value: value ?? "", placeholder: fallback || (option.default === null ? "auto" : "any") };
  return (
    <div class="field">
      <label for={id}>{titleOf(name)}</label>
      {type === "boolean" ? (
        <input
          {...shared}
          type="checkbox"
          checked={(value ?? fallback) === "true"}
          onInput={(event) => onChange(String(event.currentTarget.checked))}
        />
      ) : choices ? (
        <select {...shared} value={value ?? fallback}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
          {value && !choices.includes(value) && (
            <option value={value}>{/^\w{1,20}$/.test(value) ? value : "your own"}</option>
          )}
        </select>
      ) : type === "integer" || type === "number" ? (
        <input {...text} type="number" min={minimum} max={maximum} step={type === "integer" ? 1 : "any"} />
      ) : (
        <input {...text} type="text" />
      )}
      {option.description && <small id={`${id}-about`}>{option.description}</small>}
    </div>
  );
}

/**
 * A field for each property of a JSON Schema. Values are text, as in a spec.
 * @param {{ schema: Schema, values: Options, onChange: (values: Options) => void } & Pick<GameUi, "clashes">} props
 */
export function OptionFields({ schema, values, clashes, onChange }) {
  const offered = Object.entries(schema.properties ?? {}).filter(([, option]) => !option.contest_only);
  return offered.map(([name, option]) => (
    <Field
      key={name}
      name={name}
      option={{ ...option, default: defaultOf(option, values) }}
      value={values[name]}
      onChange={(value) => onChange(withOption({ clashes }, values, name, value))}
    />
  ));
}

/**
 * A form's `onSubmit` that stays on the page and hands the keys back to the board.
 * @param {() => void} handler
 */
export const submitting = (handler) => (/** @type {Event} */ event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  handler();
};
