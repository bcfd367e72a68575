import { useGame } from "../shell/context.js";
import { capitalise, count, number } from "../shell/format.js";
import { BOTS, colourOfBot } from "./live-rating.js";

/** @import { Change, Estimate, Rating, Skill } from "./rating" */

/** @type {Record<string, string>} */
const HABITS = {
  beginner: "Spots a few swaps, and no cascades",
  regular: "Sees most swaps, and how tiles fall",
  expert: "Sees all, and imagines new tiles",
};

/**
 * A rare event is never rounded to 0% or 100%.
 * @param {number} share
 */
export function wholePercent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

/** @param {number} value */
const tenths = (value) => number(Math.round(value * 10) / 10);

/** @type {(estimate: Estimate, scale: number) => string} */
const span = ({ ci95 }, scale) => ci95?.map((end) => tenths(scale * end)).join(" to ") ?? "unknown";

/** @param {{ change: Change }} props */
function SinceLastEdit({ change }) {
  const [gap, scale, unit] = change.pass_rate ? [change.pass_rate, 100, "points"] : [change.score, 1, "tiles"];
  const isClear = gap.ci95 !== null && (gap.ci95[0] > 0 || gap.ci95[1] < 0);
  const [arrow, word] = gap.value > 0 ? ["▲", "up"] : ["▼", "down"];
  return (
    <span class="bot-change" title={`Against the last version, on the same ${count(change.games, "deal")}`}>
      <small>After your edit</small>
      {isClear ? (
        <b>
          <span aria-hidden="true">{arrow}</span>
          <span class="unseen">{word}</span> {tenths(Math.abs(scale * gap.value))} {unit}
        </b>
      ) : (
        <b class="faint">No clear change</b>
      )}
      <small>{span(gap, scale)}</small>
    </span>
  );
}

/** @param {{ skill: Skill, top: number }} props where `top` is the score that fills the bar */
function Headline({ skill, top }) {
  const rate = skill.pass_rate;
  const [shown, full] = rate ? [rate, 1] : [skill.score, top];
  const [low, high] = shown.ci95 ?? [shown.value, shown.value];
  return (
    <>
      <strong>{rate ? wholePercent(rate.value) : number(Math.round(shown.value))}</strong>
      <span class="interval" style={{ "--low": low / full, "--high": high / full, "--value": shown.value / full }} />
      <small class="bot-interval">{rate ? `${span(rate, 100)}%` : span(shown, 1)}</small>
    </>
  );
}

/**
 * Each bot's pass rate, or its mean score where there is no goal. Picking one points the rest of the page at it.
 * @param {{ rating: Rating | null, bot: string, onPick: (bot: string) => void }} props
 */
export function BotCards({ rating, bot, onPick }) {
  const { agents } = useGame();
  return (
    <fieldset class="bot-cards" aria-label="Bots">
      {BOTS.map((name) => {
        const [skill, change] = [rating?.skills[name], rating?.change?.[name]];
        return (
          <button
            key={name}
            type="button"
            style={colourOfBot(name)}
            title={agents.find((agent) => agent.name === name)?.summary}
            aria-pressed={name === bot}
            onClick={() => onPick(name)}
          >
            <span class="bot-name">{capitalise(name)}</span>
            {skill ? <Headline skill={skill} top={rating?.score_edges.at(-1) ?? 1} /> : <strong>…</strong>}
            {change ? <SinceLastEdit change={change} /> : <small class="bot-change">{HABITS[name]}</small>}
          </button>
        );
      })}
    </fieldset>
  );
}
