import { Button } from "../shell/button.jsx";
import { number } from "../shell/format.js";
import { labelsOf } from "./labels.js";

/** @import { Session } from "./session.js" */

/**
 * The visitor's other runs: each can be laid over the curve, or opened.
 * @param {{ session: Session }} props
 */
export function OtherRuns({ session: { run, others, overlays, compare, open } }) {
  if (others.length === 0) return null;
  const labels = labelsOf(run ? [...others, run] : others);
  return (
    <section aria-label="Other runs">
      <h2>Compare with</h2>
      <ul class="other-runs">
        {others.map((other, at) => {
          const laid = overlays.find((each) => each.run.id === other.id)?.run;
          const score = (laid ?? other).checkpoints.at(-1)?.score ?? null;
          return (
            <li key={other.id}>
              <label>
                <input
                  type="checkbox"
                  checked={laid !== undefined}
                  onChange={(event) => compare(other, event.currentTarget.checked)}
                />
                <span>{labels[at]}</span>
                {score !== null && <b>{number(score)}</b>}
              </label>
              <Button look="quiet" icon="forward" label={`Open the run: ${labels[at]}`} onClick={() => open(other)} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
