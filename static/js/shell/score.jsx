import { useRef } from "preact/hooks";
import { number, signed } from "./format.js";

/**
 * The highest score seen so far.
 * @param {number} stored
 * @param {number | null | undefined} score
 */
export function useBest(stored, score) {
  const best = useRef(stored);
  best.current = Math.max(best.current, score ?? 0);
  return best.current;
}

/** @param {{ label: string, value: number, showGain?: boolean }} props */
export function Score({ label, value, showGain }) {
  const change = useRef({ value, gain: 0 });
  if (value !== change.current.value) change.current = { value, gain: value - change.current.value };
  const { gain } = change.current;
  return (
    <dl class="score">
      <dt>{label}</dt>
      <dd>{number(value)}</dd>
      {showGain && gain > 0 && (
        <dd key={value} class="gain" aria-hidden="true">
          {signed(gain)}
        </dd>
      )}
    </dl>
  );
}
