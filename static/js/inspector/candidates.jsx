import { useState } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { capitalise, count, number, percent } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { scaleOf } from "./inspection.js";

/** @import { Candidate, Decision } from "../net/protocol" */

const SHOWN_AT_FIRST = 5;

/** @param {{ visits: number | null, probability: number | null }} weighed */
export const extrasOf = ({ visits, probability }) =>
  [visits !== null && count(visits, "visit"), probability !== null && percent(probability)].filter(Boolean).join(" · ");

/**
 * Values are often large and close, so bars from zero would all look alike. These run from the worst to the best,
 * say so, and stand beside each value's gap to the best.
 * @param {{ decision: Decision, focus: Candidate | undefined, onPick: (action: number) => void }} props
 */
export function Candidates({ decision, focus, onPick }) {
  const [showAll, setShowAll] = useState(false);
  const { spread, gapOf, meritOf } = scaleOf(decision);
  const shown = decision.candidates.filter(
    ({ action }, rank) => showAll || rank < SHOWN_AT_FIRST || action === decision.action || action === decision.played,
  );
  return (
    <>
      <ol class="candidates">
        {shown.map((candidate) => {
          const { action, label, value } = candidate;
          const chosen = action === decision.action;
          return (
            <li key={action}>
              <button
                type="button"
                class={chosen ? "chosen" : ""}
                aria-pressed={candidate === focus}
                onClick={() => onPick(action)}
              >
                <span class="candidate-name">
                  {capitalise(label)}
                  {chosen && <Icon name="check" />}
                  {chosen && <span class="unseen">chosen</span>}
                  {action === decision.played && <span class="tag">played</span>}
                </span>
                <span class="meter" style={{ "--share": 0.03 + 0.97 * meritOf(value) }} />
                <span class="candidate-gap">{gapOf(value) === 0 ? "best" : number(-gapOf(value))}</span>
                <span class="candidate-value">{number(value)}</span>
                {extrasOf(candidate) && <small>{extrasOf(candidate)}</small>}
              </button>
            </li>
          );
        })}
      </ol>
      {shown.length < decision.candidates.length && (
        <Button look="quiet" onClick={() => setShowAll(true)}>
          Show all {decision.candidates.length}
        </Button>
      )}
      <p class="small faint">
        Values: {decision.unit}. {spread > 0 && `Bars run from worst to best, ${number(spread)} apart.`}
      </p>
    </>
  );
}
