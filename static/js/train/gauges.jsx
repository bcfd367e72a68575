import { number, signed, titleOf } from "../shell/format.js";
import { readingWords } from "./words.js";

/** @import { Point } from "../net/training" */

const SPARK = { width: 60, height: 20 };
const COMPACT = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
  signDisplay: "always",
});

/**
 * Short enough for its column, even in a run that diverges.
 * @param {number} weight
 */
const brief = (weight) => (Math.abs(weight) < 10_000 ? signed(weight) : COMPACT.format(weight).replace("-", "−"));

/** @param {{ values: number[] }} props */
function Sparkline({ values }) {
  const [least, most] = [Math.min(0, ...values), Math.max(...values)];
  const corners = values.map((value, at) => {
    const [across, up] = [at / Math.max(values.length - 1, 1), (value - least) / (most - least || 1)];
    return `${(across * SPARK.width).toFixed(1)},${((1 - up) * SPARK.height).toFixed(1)}`;
  });
  return (
    <svg viewBox={`0 0 ${SPARK.width} ${SPARK.height}`} aria-hidden="true">
      <polyline points={corners.join(" ")} />
    </svg>
  );
}

/**
 * The learner's own numbers, each with its course so far.
 * @param {{ points: Point[] }} props
 */
export function Readings({ points }) {
  const latest = points.at(-1);
  if (!latest) return null;
  return (
    <section aria-label="Readings">
      <h2>Inside the learner</h2>
      <dl class="readings">
        {Object.entries(latest.readings).map(([name, value]) => {
          const { plain, term, format } = readingWords(name);
          return (
            <div key={name}>
              <dt>
                {plain} <small>{term}</small>
              </dt>
              <dd>
                <Sparkline values={points.flatMap(({ readings }) => readings[name] ?? [])} />
                <b>{format(value)}</b>
              </dd>
            </div>
          );
        })}
        <div>
          <dt>
            Moves practised <small>steps</small>
          </dt>
          <dd>
            <b>{number(latest.steps)}</b>
          </dd>
        </div>
      </dl>
    </section>
  );
}

/**
 * A bar for each feature's weight, to one scale: left of the middle counts against a move, and right for it.
 * @param {{ weights: Point["weights"] }} props
 */
export function Weights({ weights }) {
  const entries = Object.entries(weights);
  if (entries.length === 0) return null;
  const largest = Math.max(...entries.map(([, weight]) => Math.abs(weight))) || 1;
  return (
    <section aria-label="Weights">
      <h2>
        What it avoids and seeks <small>weights</small>
      </h2>
      <dl class="weight-bars">
        {entries.map(([name, weight]) => (
          <div key={name}>
            <dt>{titleOf(name)}</dt>
            <dd class={weight < 0 ? "against" : ""} style={{ "--share": weight / largest }}>
              <span />
              {brief(weight)}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
