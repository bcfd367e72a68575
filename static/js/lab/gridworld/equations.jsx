import { fixed, plain } from "../figures.js";
import { WorkedUpdate } from "../update.jsx";
import { placeOf } from "./rows.js";
import { ARROWS, WAYS } from "./settings.js";

/** @import { Update } from "../shapes" */
/** @import { Backup } from "./shapes" */

/** @param {number} value */
const figure = (value) => fixed(value, 3);

/** @param {{ choice: Backup["choices"][number], discount: number }} props */
function Sum({ choice: { reward, outcomes }, discount }) {
  if (outcomes.length === 0) return <>{plain(reward)}, and the episode ends</>;
  return (
    <>
      {plain(reward)} + {plain(discount)} × (
      {outcomes.map(({ chance, value }, place) => (
        <span key={place}>
          {place > 0 && " + "}
          {plain(chance)}×<var>{figure(value)}</var>
        </span>
      ))}
      )
    </>
  );
}

/**
 * @param {object} props
 * @param {string[][]} props.rows
 * @param {Backup} props.backup
 * @param {boolean} props.settled
 * @param {boolean} props.made whether the sweep in progress has already made this backup
 * @param {string} props.note
 * @param {(action: number | null) => void} props.onPoint
 */
export function Bellman({ rows, backup, settled, made, note, onPoint }) {
  const { choices, taken, follows_policy, discount, before, after } = backup;
  return (
    <>
      <h2>The Bellman equation at {placeOf(rows, backup.state)}</h2>
      <p class="formula">
        V(s) = {follows_policy ? "for the policy’s move," : "best of"} reward + γ × Σ chance × <var>V(s′)</var>
      </p>
      <table class="sums">
        <tbody>
          {choices.map((choice) => (
            <tr
              key={choice.action}
              class={choice.action === taken ? "taken" : ""}
              onPointerEnter={() => onPoint(choice.action)}
              onPointerLeave={() => onPoint(null)}
            >
              <th scope="row" aria-label={WAYS[choice.action]}>
                {ARROWS[choice.action]}
              </th>
              <td>
                <Sum choice={choice} discount={discount} />
              </td>
              <td>= {figure(choice.value)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {settled ? "It has settled at " : made ? "This sweep gave it " : `Its next backup: ${figure(before)} → `}
        <strong>{figure(after)}</strong>. <small>{note}</small>
      </p>
    </>
  );
}

/** @param {{ rows: string[][], update: Update | null, sarsa: boolean }} props */
export function LatestUpdate({ rows, update, sarsa }) {
  const [title, future] = sarsa ? ["SARSA", "Q(s′, the move made next)"] : ["Q-learning", "best Q(s′, ·)"];
  return (
    <>
      <h2>
        {update ? `Learned from “${WAYS[update.action]}” at ${placeOf(rows, update.state)}` : `The ${title} update`}
      </h2>
      <WorkedUpdate update={update} future={future}>
        It is told neither the odds nor the rewards.
      </WorkedUpdate>
      {sarsa && <small>An update waits for the next move, so it comes one move late.</small>}
    </>
  );
}
