import { MiniBoard } from "../shell/board.jsx";
import { capitalise, number, percent, signed } from "../shell/format.js";

/** @import { Candidate } from "../net/protocol" */
/** @import { Inspection } from "./inspection.js" */

/** @typedef {{ candidate: Candidate, inspection: Inspection }} Props */

/**
 * What a candidate's value is the sum of. Pointing at a term lights the cells that it counts.
 * @param {Props} props
 */
export function Terms({ candidate: { terms, view, label, value }, inspection }) {
  if (terms.length === 0) return null;
  const largest = Math.max(...terms.map((term) => Math.abs(term.value))) || 1;
  return (
    <section class="terms">
      <h3>
        Why {label} is worth {number(value)}
      </h3>
      <MiniBoard view={view} lit={inspection.preview?.lit} />
      <ul>
        {terms.map((term) => (
          <li key={term.name}>
            <button
              type="button"
              {...inspection.pointing({ view, lit: term.cells, caption: `After ${label}: ${term.name}` })}
            >
              <span>
                {capitalise(term.name)}{" "}
                {term.feature !== null && term.weight !== null && (
                  <small>
                    {number(term.feature)} × {number(term.weight)}
                  </small>
                )}
              </span>
              <span
                class={`meter ${term.value < 0 ? "negative" : ""}`}
                style={{ "--share": Math.abs(term.value) / largest }}
              />
              <span class="figure">{signed(term.value)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** @param {Props} props */
export function Line({ candidate: { line }, inspection }) {
  if (line.length < 2) return null;
  return (
    <section>
      <h3>What it expects next</h3>
      <ol class="line">
        {line.map(({ label, view, probability }, index) => (
          <li key={index}>
            <button type="button" {...inspection.pointing({ view, caption: `Expected after ${label}` })}>
              <MiniBoard view={view} />
              <span>{capitalise(label)}</span>
              {probability !== null && <small>{percent(probability)}</small>}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
