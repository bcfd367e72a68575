import { useState } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { useGame, useWord } from "../shell/context.js";
import { capitalise, count, number, percent } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { Hunch, overruledIn } from "./hunch.jsx";
import { fateOf, rankingOf, scaleOf } from "./inspection.js";

/** @import { Candidate, Decision, Survey } from "../net/protocol" */

const SHOWN_AT_FIRST = 5;
const SHORT_LABEL = 14;

/** @param {{ prior: number | null, visits: number | null, probability: number | null }} weighed */
export const extrasOf = ({ prior, visits, probability }) =>
  [
    prior !== null && `prior ${percent(prior)}`,
    visits !== null && count(visits, "visit"),
    probability !== null && percent(probability),
  ]
    .filter(Boolean)
    .join(" · ");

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
  const { useless } = useGame().ui;
  const move = useWord("move");
  const ranking = rankingOf(decision);
  const valid = ranking.filter(({ events }) => !useless?.(events));
  const mixed = valid.length > 0 && valid.length < decision.candidates.length;
  const [validOnly, setValidOnly] = useState(false);
  const notable = [decision.action, decision.played, valid[0]?.action];
  const shown = (mixed && validOnly ? valid : ranking).filter(
    ({ action }, rank) => showAll || rank < SHOWN_AT_FIRST || notable.includes(action),
  );
  /** @param {Candidate} candidate */
  const rankOf = (candidate) => ranking.indexOf(candidate) + 1;
  const listed = mixed && validOnly ? valid.length : decision.candidates.length;
  const overruled = overruledIn(decision);
  const wordy = decision.candidates.some(({ label }) => label.length > SHORT_LABEL);
  return (
    <>
      {mixed && (
        <p class="ranking small">
          <span>
            The first valid {move} is ranked <b>{rankOf(valid[0])}</b> of {decision.candidates.length}.
          </span>
          <label>
            <input type="checkbox" checked={validOnly} onInput={() => setValidOnly(!validOnly)} /> Only the{" "}
            {valid.length} valid
          </label>
        </p>
      )}
      <ol class={`candidates ${showAll ? "all" : ""} ${wordy ? "wordy" : ""}`} onPointerLeave={() => onHover(null)}>
        {shown.map((candidate) => {
          const { action, label, value, caveat, survey } = candidate;
          const remark = valid.includes(candidate)
            ? mixed && candidate === valid[0] && `the first valid ${move}`
            : !caveat && "useless";
          const extras = candidate.prior === null && extrasOf(candidate);
          const notes = [extras, remark, caveat, survey && surveyed(survey)].filter(Boolean).join(" · ");
          const behind = gapOf(value) === 0 ? "best" : number(-gapOf(value));
          const gap = fateOf(value) ?? (comparable.includes(candidate) && behind);
          const chosen = action === decision.action;
          return (
            <li key={action}>
              <button
                type="button"
                class={`${chosen ? "chosen" : ""} ${valid.includes(candidate) ? "" : "useless"}`}
                aria-pressed={candidate === focus}
                onClick={() => onPick(action)}
                onPointerEnter={() => onHover(action)}
              >
                <span class="candidate-name">
                  {mixed && <span class="candidate-rank">{rankOf(candidate)}</span>}
                  {capitalise(label)}
                  {chosen && <Icon name="check" />}
                  {chosen && <span class="unseen">chosen</span>}
                  {action === decision.played && <span class="tag">played</span>}
                  {candidate === overruled && <span class="tag">overruled</span>}
                </span>
                <span class="meter" style={{ "--share": 0.03 + 0.97 * meritOf(candidate) }} />
                <span class="candidate-gap">{gap}</span>
                <span class="candidate-value">{!fateOf(value) && number(value)}</span>
                <Hunch candidate={candidate} among={decision.candidates} />
                {notes && <small>{notes}</small>}
              </button>
            </li>
          );
        })}
      </ol>
      {(showAll || shown.length < listed) && (
        <Button look="quiet" onClick={() => setShowAll(!showAll)}>
          {showAll ? "Show the best" : `Show all ${listed}`}
        </Button>
      )}
      <p class="small faint">
        Values: {decision.unit}. {spread > 0 && `Bars run from worst to best, ${number(spread)} apart.`}
      </p>
    </>
  );
}
