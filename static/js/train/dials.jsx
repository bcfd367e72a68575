import { useEffect, useId, useRef, useState } from "preact/hooks";
import { complain } from "../shell/messages.js";
import { defaultOf, parseSpec } from "../shell/spec.js";
import { orderRun } from "./api.js";
import { hasEnded, learnerSpec } from "./plan.js";
import { dialWords } from "./words.js";

/** @import { LearnerOption, Point, Run } from "../net/training" */
/** @import { Session } from "./session.js" */

const SETTLE_MS = 300; // so that a run of arrow keys is one change, and one mark on the curve
const LADDER = [-4, -3, -2, -1, 0, 1].flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`)));

const TOWARDS_ONE = [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 1];
const HORIZONS = ["discount", "trace"];

/**
 * Most options matter by their order of magnitude, so a slider stops at 1, 2 and 5 of each.
 * A horizon matters by how near it is to 1.
 * @param {string} name
 * @param {LearnerOption} option
 */
function notchesOf(name, { type, minimum = 0, maximum = 1, default: usual }) {
  const ladder = HORIZONS.includes(name) ? TOWARDS_ONE : type === "integer" ? LADDER.filter(Number.isInteger) : LADDER;
  const notches = new Set([0, ...ladder, Number(usual)]);
  return [...notches].filter((notch) => notch >= minimum && notch <= maximum).sort((a, b) => a - b);
}

/**
 * What an option is at this moment. A schedule moves it, which only the learner's readings tell.
 * @param {Run} run
 * @param {Point | undefined} point
 * @param {string} name
 */
function presentValue({ settings, changes, initial }, point, name) {
  const isScheduled = settings[name] === initial[name] && !changes.some(({ option }) => option === name);
  const isSameThing = name !== "entropy"; // the reading is the policy's entropy, and the option is the bonus for it
  return (isScheduled && isSameThing ? point?.readings[name] : undefined) ?? Number(settings[name]);
}

/**
 * @param {object} props
 * @param {string} props.name
 * @param {LearnerOption} props.option
 * @param {number} props.value
 * @param {boolean} props.disabled
 * @param {boolean} props.settles whether it waits for the hand to rest before it calls `onSet`
 * @param {(value: number) => unknown} props.onSet
 */
function Dial({ name, option, value, disabled, settles, onSet }) {
  const id = useId();
  const [inHand, setInHand] = useState(/** @type {number | null} */ (null));
  const timer = useRef(0);
  const latestOnSet = useRef(onSet);
  latestOnSet.current = onSet;
  useEffect(() => () => clearTimeout(timer.current), []);

  const notches = notchesOf(name, option);
  const shown = inHand ?? value;
  const gaps = notches.map((notch) => Math.abs(notch - shown));
  const { plain, term, format } = dialWords(name);

  /** @param {number} next */
  function letGo(next) {
    if (!settles) {
      onSet(next);
      return setInHand(null);
    }
    const mine = setTimeout(async () => {
      await latestOnSet.current(next);
      // The news of the change follows its answer.
      if (timer.current === mine) timer.current = setTimeout(() => setInHand(null), SETTLE_MS);
    }, SETTLE_MS);
    timer.current = mine;
  }

  return (
    <div class="run-dial">
      <label for={id} title={option.description}>
        {plain} <small>{term}</small>
      </label>
      <b aria-hidden="true">{format(shown)}</b>
      <input
        id={id}
        type="range"
        max={notches.length - 1}
        value={gaps.indexOf(Math.min(...gaps))}
        aria-valuetext={format(shown)}
        disabled={disabled}
        onInput={(event) => {
          clearTimeout(timer.current);
          timer.current = 0;
          setInHand(notches[event.currentTarget.valueAsNumber]);
        }}
        onChange={(event) => letGo(notches[event.currentTarget.valueAsNumber])}
      />
    </div>
  );
}

/**
 * A slider for each option that can change in mid-run. With no run under way, they set how the next one starts.
 * @param {{ session: Session }} props
 */
export function Dials({ session: { offer, plan, run, points, isInCharge, edit } }) {
  const live = Object.entries(offer.options.properties).filter(([, option]) => option.live);
  if (live.length === 0) return null;
  const going = run && !hasEnded(run) ? run : null;
  const planned = parseSpec(plan.learner ?? "").options;
  return (
    <section class="run-dials" aria-label="Sliders">
      <h2>
        {!going
          ? `How ${run ? "the next run" : "it"} starts`
          : isInCharge
            ? "Change it as it learns"
            : "Fixed for this run"}
      </h2>
      {live.map(([name, option]) => (
        <Dial
          key={`${offer.name} ${going?.id} ${name}`} // a change that is still settling must not reach the next run
          name={name}
          option={option}
          value={going ? presentValue(going, points.at(-1), name) : Number(planned[name] ?? defaultOf(option, planned))}
          disabled={going !== null && !isInCharge}
          settles={going !== null}
          onSet={(value) =>
            going
              ? orderRun(going, "adjust", { [name]: value }).catch(complain)
              : edit({ learner: learnerSpec(offer, { ...planned, [name]: String(value) }) })
          }
        />
      ))}
    </section>
  );
}
