import { useMemo } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { LineChart } from "../shell/chart.jsx";
import { capitalise, count, number } from "../shell/format.js";
import { wholePercent } from "./bot-cards.jsx";
import { RANGES, within } from "./level.js";
import { BOTS } from "./live-rating.js";

/** @import { Edit } from "./draft.js" */
/** @import { Rating, Skill } from "./rating" */

export const TARGETS = { least: 5, most: 95, step: 5, usual: 60 };

// Past this rate a curve is all but flat, and would only squeeze the part that matters.
const NEARLY_ALL = 0.99;

/** @param {{ rating: Rating, bot: string }} props */
export function PassCurves({ rating, bot }) {
  const lines = useMemo(() => {
    const curves = BOTS.map((name) => rating.skills[name]?.pass_curve ?? []);
    const ends = curves.map((curve) => curve.findLastIndex((rate) => rate < NEARLY_ALL) + 1);
    const last = Math.min(5 * Math.ceil(Math.max(rating.moves + 1, ...ends) / 5), rating.horizon);
    const x = Array.from({ length: last + 1 }, (_, moves) => moves);
    return BOTS.map((name, line) => ({
      name: capitalise(name),
      x,
      y: x.map((moves) => 100 * (curves[line][moves] ?? 1)),
      muted: name !== bot,
    }));
  }, [rating, bot]);
  const marker = { line: BOTS.indexOf(bot), x: rating.moves, y: 100 * (rating.skills[bot]?.pass_rate?.value ?? 0) };
  return <LineChart lines={lines} xLabel="move limit" yLabel="Pass rate by move limit, %" marker={marker} />;
}

/** @param {{ rating: Rating, skill: Skill, edit: Edit, usable: boolean }} props */
function Suggestion({ rating, skill, edit, usable }) {
  if (!skill.suggested_moves) {
    const score = within(skill.suggested_score ?? 0, RANGES.goal);
    return (
      <>
        <p>
          Ask for <b>{count(score, "tile")}</b> <small>of any colour, in {count(rating.moves, "move")}</small>
        </p>
        <Button disabled={!usable} onClick={() => edit((now) => ({ ...now, goal: { score } }))}>
          Use this goal
        </Button>
      </>
    );
  }
  const { value: moves, ci95, pass_rate } = skill.suggested_moves;
  if (moves === null) {
    return (
      <p>
        Even <b>{count(rating.horizon, "move")}</b> are too few
        <small>They give {wholePercent(pass_rate)}. Ask for less, or take a colour away.</small>
      </p>
    );
  }
  const [least, most] = ci95.map((end) => (end === null ? "more" : number(end)));
  return (
    <>
      <p>
        Allow <b>{count(moves, "move")}</b>
        <small>
          That gives {wholePercent(pass_rate)}.{least !== most && ` Range: ${least} to ${most}.`}
        </small>
      </p>
      <Button disabled={!usable || moves === rating.moves} onClick={() => edit((now) => ({ ...now, moves }))}>
        {moves === rating.moves ? "In use" : `Use ${moves}`}
      </Button>
    </>
  );
}

/**
 * What would give one bot a wanted pass rate: a move limit, or a goal where there is none.
 * @param {object} props
 * @param {Rating} props.rating
 * @param {string} props.bot
 * @param {number} props.target in percent
 * @param {(target: string) => void} props.onTarget
 * @param {Edit} props.edit
 * @param {boolean} props.usable whether the rating answers for the level and the target in hand
 */
export function Advice({ rating, bot, target, onTarget, edit, usable }) {
  const skill = rating.skills[bot];
  return (
    <div class="design-advice">
      <label>
        <span>
          For the {bot} bot to pass <b>{target}%</b>
        </span>
        <input
          type="range"
          aria-label={`Wanted pass rate for the ${bot}, in percent`}
          min={TARGETS.least}
          max={TARGETS.most}
          step={TARGETS.step}
          value={target}
          onInput={(event) => onTarget(event.currentTarget.value)}
        />
      </label>
      <div>{skill && <Suggestion rating={rating} skill={skill} edit={edit} usable={usable} />}</div>
    </div>
  );
}
