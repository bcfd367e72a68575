import { fixed, plain } from "./figures.js";

/** @import { Update } from "./shapes" */

/**
 * The tabular learner's rule, and its latest use with the numbers filled in.
 * @param {{ update: Update | null, future: string, children: string }} props `children` stand in until there is one
 */
export function WorkedUpdate({ update, future, children }) {
  const before = update && fixed(update.before, 3);
  return (
    <>
      <p class="formula">
        Q ← Q + α × (reward + γ × <var>{future}</var> − Q)
      </p>
      <p class="worked">
        {update ? (
          <>
            {before} + {plain(update.rate)} × ({plain(Number(update.reward.toFixed(3)))} + {plain(update.discount)} ×{" "}
            <var>{fixed(update.future, 3)}</var> − {update.before < 0 ? `(${before})` : before}) ={" "}
            <strong>{fixed(update.after, 3)}</strong>
          </>
        ) : (
          children
        )}
      </p>
    </>
  );
}
