import { useRef } from "preact/hooks";
import { within } from "./level.js";

const GESTURE_MS = 700;

/**
 * A whole number, taken once it is typed in full. Anything out of range becomes the nearest that is not.
 * @param {object} props
 * @param {string} props.label
 * @param {number | undefined} props.value
 * @param {[number, number]} props.range
 * @param {boolean} [props.optional] whether it may be emptied, which gives 0
 * @param {(value: number) => void} props.onChange
 */
export function NumberBox({ label, value, range, optional, onChange }) {
  /** @param {HTMLInputElement} input */
  function take(input) {
    const typed = input.valueAsNumber;
    const taken = optional && !(typed >= 1) ? 0 : within(Number.isNaN(typed) ? (value ?? 0) : typed, range);
    input.value = String(taken || "");
    onChange(taken);
  }
  return (
    <input
      // Figures arrive while somebody types, and must not put the old value back.
      ref={(input) => {
        if (input && input.dataset.shown !== String(value)) {
          input.dataset.shown = String(value);
          input.value = String(value ?? "");
        }
      }}
      type="number"
      inputMode="numeric"
      aria-label={label}
      placeholder={optional ? "–" : undefined}
      min={optional ? 0 : range[0]}
      max={range[1]}
      onChange={(event) => take(event.currentTarget)}
    />
  );
}

/**
 * A quick run of presses counts as one gesture.
 * @param {object} props
 * @param {string} props.label
 * @param {number} props.value
 * @param {[number, number]} props.range
 * @param {(value: number, gesture?: string) => void} props.onChange
 */
export function Stepper({ label, value, range, onChange }) {
  const run = useRef({ began: 0, latest: -Infinity }).current;
  /** @param {number} to */
  function step(to) {
    const now = performance.now();
    Object.assign(run, { began: now - run.latest < GESTURE_MS ? run.began : now, latest: now });
    onChange(within(to, range), `${label} ${run.began}`);
  }
  /** @type {(sign: string, word: string, to: number) => preact.JSX.Element} */
  const button = (sign, word, to) => (
    <button
      type="button"
      aria-label={`${word}: ${label}`}
      aria-disabled={within(to, range) !== to}
      onClick={() => step(to)}
    >
      {sign}
    </button>
  );
  return (
    <div class="stepper">
      <span aria-hidden="true">{label}</span>
      <div>
        {button("−", "One less", value - 1)}
        <NumberBox label={label} value={value} range={range} onChange={onChange} />
        {button("+", "One more", value + 1)}
      </div>
    </div>
  );
}
