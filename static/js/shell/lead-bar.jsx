import { useWord } from "./context.js";
import { number } from "./format.js";
import { nameOf, seatAt } from "./seats.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Header, Moment } from "../net/protocol" */

/**
 * @param {number} reached
 * @param {number} target
 * @param {string | null} label of a cap; null where the target is the first leg's result
 */
function chase(reached, target, label) {
  if (label === null && reached > target) return `${number(target)} is beaten`;
  return `${number(reached)} of ${number(target)} ${label ?? "to beat"}`;
}

/**
 * @param {object} props
 * @param {Header} props.header
 * @param {Pick<Moment, "lead" | "active">} props.moment
 * @param {number} [props.first] the seat on the left
 * @param {ComponentChildren} [props.children] a clock
 */
export function LeadBar({ header, moment: { lead, active }, first = 0, children }) {
  const label = useWord(lead?.label ?? "");
  if (!lead) return null;
  const { values, target } = lead;
  const [left, right] = [values[first], values[1 - first]];
  // A leg is not a tug of war: the bar fills as its seat nears the target.
  const chaser = seatAt(header, active, 0);
  const share =
    target === null
      ? 0.5 + (left - right) / (2 * (Math.abs(left) + Math.abs(right) || 1))
      : Math.min(values[chaser] / (target || 1), 1);
  return (
    <div class="lead">
      <p class={left > right ? "ahead" : ""}>
        <b>{number(left)}</b> <span>{nameOf(header, first)}</span>
      </p>
      <small>
        {children} {target === null ? label : chase(values[chaser], target, active > 0 ? null : label)}
      </small>
      <p class={right > left ? "ahead" : ""}>
        <span>{nameOf(header, 1 - first)}</span> <b>{number(right)}</b>
      </p>
      <div
        class={target === null ? "lead-bar" : `meter chase ${chaser !== first ? "rival" : ""}`}
        style={{ "--share": share }}
      />
    </div>
  );
}
