import { useState } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { capitalise, count, number, percent } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { fateOf, scaleOf } from "./inspection.js";

/** @import { Candidate, Decision, Survey } from "../net/protocol" */

const SHOWN_AT_FIRST = 5;
const SHORT_LABEL = 14;

/** @param {{ visits: number | null, probability: number | null }} weighed */
export const extrasOf = ({ visits, probability }) =>
  [visits !== null && count(visits, "visit"), probability !== null && percent(probability)].filter(Boolean).join(" · ");

/** @param {Survey} survey */
const surveyed = ({ label, value, unit, deadly }) => (deadly ? "deadly" : `${label}: ${number(value)} ${unit}`);

/**
 * Values are often large and close, so bars from zero would all look alike. These run from the worst to the best,
 * say so, and stand beside each value's gap to the best.
 * @param {object} props
 * @param {Decision} props.decision
 * @param {Candidate | undefined} props.focus
 * @param {(action: number) => void} props.onPick
 * @param {(action: number | null) => void} props.onHover
 */
export function Candidates({ decision, focus, onPick, onHover }) {
  const [showAll, setShowAll] = useState(false);
  const { spread, comparable, gapOf, meritOf } = scaleOf(decision);
  const shown = decision.candidates.filter(
    ({ action }, rank) => showAll || rank < SHOWN_AT_FIRST || action === decision.action || action === decision.played,
  );
  const wordy = decision.candidates.some(({ label }) => label.length > SHORT_LABEL);
  return (
    <>
      <ol class={`candidates ${showAll ? "all" : ""} ${wordy ? "wordy" : ""}`} onPointerLeave={() => onHover(null)}>
        {shown.map((candidate) => {
          const { action, label, value, caveat, survey } = candidate;
          const notes = [extrasOf(candidate), caveat, survey && surveyed(survey)].filter(Boolean).join(" · ");
          const behind = gapOf(value) === 0 ? "best" : number(-gapOf(value));
          const gap = fateOf(value) ?? (comparable.includes(candidate) && behind);
          const chosen = action === decision.action;
          return (
            <li key={action}>
              <button
                type="button"
                class={chosen ? "chosen" : ""}
                aria-pressed={candidate === focus}
                onClick={() => onPick(action)}
                onPointerEnter={() => onHover(action)}
              >
                <span class="candidate-name">
                  {capitalise(label)}
                  {chosen && <Icon name="check" />}
                  {chosen && <span class="unseen">chosen</span>}
                  {action === decision.played && <span class="tag">played</span>}
                </span>
                <span class="meter" style={{ "--share": 0.03 + 0.97 * meritOf(candidate) }} />
                <span class="candidate-gap">{gap}</span>
                <span class="candidate-value">{!fateOf(value) && number(value)}</span>
                {notes && <small>{notes}</small>}
              </button>
            </li>
          );
        })}
      </ol>
      {(showAll || shown.length < decision.candidates.length) && (
        <Button look="quiet" onClick={() => setShowAll(!showAll)}>
          {showAll ? "Show the best" : `Show all ${decision.candidates.length}`}
        </Button>
      )}
      <p class="small faint">
        Values: {decision.unit}. {spread > 0 && `Bars run from worst to best, ${number(spread)} apart.`}
      </p>
    </>
  );
}
