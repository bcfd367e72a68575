import { useRef } from "preact/hooks";
import { number, signed } from "./format.js";

/** @import { ComponentChildren } from "preact" */

/** @param {{ label: string, gain?: ComponentChildren, children: ComponentChildren }} props */
export function Figure({ label, gain, children }) {
  return (
    <dl class="score">
      <dt>{label}</dt>
      <dd>{children}</dd>
      {gain}
    </dl>
  );
}

/** @param {{ value: number }} props */
export function Score({ value }) {
  const change = useRef({ value, gain: 0 });
  if (value !== change.current.value) change.current = { value, gain: value - change.current.value };
  const { gain } = change.current;
  const rising = gain > 0 && (
    <dd key={value} class="gain" aria-hidden="true">
      {signed(gain)}
    </dd>
  );
  return (
    <Figure label="Score" gain={rising}>
      {number(value)}
    </Figure>
  );
}
