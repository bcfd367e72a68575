import { useState } from "preact/hooks";
import { MiniBoard } from "../shell/board.jsx";
import { useWord } from "../shell/context.js";
import { capitalise, count, number, percent, signed } from "../shell/format.js";
import { parseSpec } from "../shell/spec.js";
import { fateOf } from "./inspection.js";
import { WeightSlider } from "./weights.jsx";

/** @import { Candidate } from "../net/protocol" */
/** @import { Inspection } from "./inspection.js" */
/** @import { Tuning } from "./weights.jsx" */

/** @typedef {{ candidate: Candidate, inspection: Inspection }} Props */

const TERMS_AT_FIRST = 6;

/**
 * The board that a candidate's terms describe, which may lie further along its expected line.
 * @param {Candidate} candidate
 * @param {string} move this game's word for one
 */
function ratedBoard({ rated_after: steps, line, view, label }, move) {
  if (steps === 1) return { view, caption: `After ${label}`, later: false };
  if (steps === null || steps > line.length) return null;
  const moves = line.slice(0, steps).filter(({ player }) => player >= 0).length;
  return { view: line[steps - 1].view, caption: `After ${count(moves, move)}`, later: true };
}

/**
 * What a candidate's value is the sum of. Pointing at a term lights the cells that it counts.
 * @param {Props & { tuning: Tuning | null }} props
 */
export function Terms({ candidate, inspection, tuning }) {
  const { terms, label, value } = candidate;
  const rated = ratedBoard(candidate, useWord("move"));
  const [showAll, setShowAll] = useState(false);
  if (terms.length === 0) return null;
  // Sliders keep the agent's own order, so that none moves from under the pointer.
  const tunable = tuning !== null && terms.some(({ option }) => option);
  const listed = tunable ? terms : terms.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value));
  const largest = Math.max(...terms.map((term) => (fateOf(term.value) ? 0 : Math.abs(term.value)))) || 1;
  const heaviest = Math.max(...terms.map(({ weight }) => Math.abs(weight ?? 0))) || 1;
  const folded = tunable || showAll || terms.length <= TERMS_AT_FIRST + 1 ? [] : listed.splice(TERMS_AT_FIRST);
  return (
    <section class={`terms ${tunable ? "tunable" : ""}`}>
      <h3>
        Why {capitalise(label)} {fateOf(value) ?? `is worth ${number(value)}`}
      </h3>
      <div>
        {rated && <MiniBoard view={rated.view} lit={inspection.preview?.lit} />}
        {rated?.later && <small>{rated.caption}</small>}
      </div>
      <ul>
        {listed.map((term, rank) => (
          <li key={term.option ?? rank}>
            <button
              type="button"
              {...(rated &&
                inspection.pointing({ view: rated.view, lit: term.cells, caption: `${rated.caption}: ${term.name}` }))}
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
                style={{ "--share": Math.min(Math.abs(term.value) / largest, 1) }}
              />
              <span class="figure">{fateOf(term.value) ?? signed(term.value)}</span>
            </button>
            {tuning && term.option && (
              <WeightSlider
                key={parseSpec(tuning.spec).name}
                term={term}
                option={term.option}
                typical={heaviest / 3}
                tuning={tuning}
              />
            )}
          </li>
        ))}
        {folded.length > 0 && (
          <li>
            <button type="button" class="folded" onClick={() => setShowAll(true)}>
              <span>{folded.length} smaller terms</span>
              <span class="figure">{signed(folded.reduce((sum, term) => sum + term.value, 0))}</span>
            </button>
          </li>
        )}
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
