import { capitalise, count, number, percent } from "../shell/format.js";

/** @import { Candidate } from "../net/protocol" */

const MOST_BARS = 32;

/**
 * Samples in bars of equal width, which is a whole number unless the outcomes are not.
 * @param {[outcome: number, count: number][]} spread
 * @param {number} least
 * @param {number} most
 */
function binned(spread, least, most) {
  const whole = spread.every(([outcome]) => Number.isInteger(outcome));
  const width = whole ? Math.ceil((most - least + 1) / MOST_BARS) : (most - least) / (MOST_BARS - 1) || 1;
  const bars = Array.from({ length: Math.floor((most - least) / width) + 1 }, () => 0);
  for (const [outcome, samples] of spread) bars[Math.floor((outcome - least) / width)] += samples;
  return { bars, width };
}

/**
 * The sampled outcomes whose mean is a candidate's value. All the candidates share one axis, so that they compare.
 * @param {{ candidate: Candidate, among: Candidate[] }} props
 */
export function Spread({ candidate: { spread, label, value }, among }) {
  if (!spread?.length) return null;
  const outcomes = among.flatMap((each) => each.spread?.map(([outcome]) => outcome) ?? []);
  const [least, most] = [Math.min(...outcomes), Math.max(...outcomes)];
  const { bars, width } = binned(spread, least, most);
  const [total, tallest] = [bars.reduce((sum, samples) => sum + samples), Math.max(...bars)];
  const [[lowest], [highest]] = [spread[0], spread[spread.length - 1]];
  const summary = `${count(total, "sample")} from ${number(lowest)} to ${number(highest)}, with a mean of ${number(value)}`;
  return (
    <section class="spread">
      <h3>
        How {capitalise(label)} turned out <small>{summary}</small>
      </h3>
      <div role="img" aria-label={`A histogram of ${summary}`}>
        {bars.map((samples, bar) => (
          <span
            key={bar}
            class={samples > 0 ? "" : "none"}
            style={{ "--share": samples / tallest }}
            title={`${width === 1 ? "" : "From "}${number(least + bar * width)}: ${percent(samples / total)}`}
          />
        ))}
        <b style={{ "--share": ((value - least) / width + 0.5 / Math.max(width, 1)) / bars.length }}>mean</b>
      </div>
      <p class="small faint" aria-hidden="true">
        <span>{number(least)}</span>
        <span>{number(most)}</span>
      </p>
    </section>
  );
}
