import { useRef } from "preact/hooks";
import { Button } from "../../shell/button.jsx";
import { count, number } from "../../shell/format.js";
import { directionKeys, useKeys } from "../../shell/input.js";
import { toast } from "../../shell/messages.js";
import { Failure, Loading, Problem } from "../../shell/notice.jsx";
import { setQuery, useQuery, wholeNumber } from "../../shell/query.js";
import { called } from "../../shell/titles.js";
import { useLab } from "../ask.js";
import { Bench } from "../bench.jsx";
import { OtherLuck } from "../chart-tools.jsx";
import { DISCOUNT, EXPLORATION, RATE } from "../dials.js";
import { useKept } from "../kept.js";
import { LONGEST_SCRIPT } from "../script.js";
import { readDials, Sliders } from "../sliders.jsx";
import { Transport } from "../transport.jsx";
import { WorkedUpdate } from "../update.jsx";
import { poseName, Scene } from "./scene.jsx";
import { Speeds } from "./speeds.jsx";
import { continued, movesMade, readStints, rewound, writeStints } from "./stints.js";
import { ARROWS, MOVES, QTable } from "./table.jsx";

/** @import { Answer } from "../../net/answer.js" */
/** @import { Walk } from "./shapes" */

const DIALS = [
  { ...EXPLORATION, usual: 0.5 },
  { ...RATE, usual: 0.8 },
  { ...DISCOUNT, usual: 0.96, max: 0.99 },
];
const STRIDES = [
  { value: "1", title: "1 move", ms: 70 },
  { value: "10", title: "10", ms: 250 },
  { value: "200", title: "200", ms: 400 },
];
const LEAP = 2000;
const LETTERS = "urdl";
const LEARNED = 0.95;

/**
 * What to try next.
 * @param {Walk} walk
 * @param {number} exploration
 */
function idea({ moves, gait, planned, best }, exploration) {
  if (planned.speed < LEARNED * best.speed) return "With so short a view, even value iteration settles for less.";
  if (moves === 0) return "It is told only how far each move took it. Let it run, or work the arm with the arrow keys.";
  if (gait.speed < LEARNED * best.speed)
    return "Reaching forward pays nothing at once, so it is slow to learn. Skip ahead.";
  if (exploration > 0.1) return "It knows how to walk, but still stumbles on purpose. Turn exploration down to 0.";
  return "Now lower the discount to 0.8, and let it explore again. What does impatience cost?";
}

/** @param {{ onMove: (letter: string) => void }} props */
function Levers({ onMove }) {
  useKeys(directionKeys((way) => onMove(way[0])));
  return (
    <fieldset class="levers" aria-label="Work the arm, here or with the arrow keys">
      {[0, 2, 3, 1].map((move) => (
        <Button key={move} onClick={() => onMove(LETTERS[move])}>
          <span aria-hidden="true">{ARROWS[move]}</span> {MOVES[move]}
        </Button>
      ))}
    </fieldset>
  );
}

/** @param {{ walk: Walk }} props */
function Lesson({ walk: { update, build } }) {
  const { notches } = build.hand;
  const pose = update && poseName(build, Math.floor(update.state / notches), update.state % notches);
  return (
    <section class="lab-panel equation" aria-label="Equation">
      <h2>{update ? `Learned from “${MOVES[update.action]}” at ${pose}` : "The Q-learning update"}</h2>
      <WorkedUpdate update={update} future="best Q(s′, ·)">
        A move’s reward is the distance that it gains.
      </WorkedUpdate>
    </section>
  );
}

function Page() {
  const query = useQuery();
  const [sliders, seed] = [readDials(DIALS, query), wholeNumber(query.seed) ?? 0];
  const stints = readStints(query.run ?? "", sliders);
  const asked = stints.map(({ settings, moves }) => ({ ...settings, moves }));
  /** @type {Answer<Walk>} */
  const answer = useLab("crawler", "walk", { stints: asked, discount: sliders.discount, seed });
  const walk = useKept(answer.value);
  // A run's next step is set going before a slider moves, and must still obey it.
  const latest = useRef(sliders);
  latest.current = sliders;
  if (!walk) return answer.error ? <Failure error={answer.error} /> : <Loading />;

  const isFull =
    stints.length >= walk.limits.stints || asked.map(({ moves }) => moves).join("").length > LONGEST_SCRIPT - 10;
  const left = isFull ? 0 : walk.limits.moves - movesMade(stints);
  /** @param {number | string} more */
  function go(more) {
    if (left <= 0) return toast("This run is as long as a link can hold. Reset to start another.");
    const fitting = typeof more === "number" ? Math.min(more, left) : more;
    setQuery({ run: writeStints(continued(stints, latest.current, fitting)) });
  }
  const share = Math.floor((100 * Math.max(walk.gait.speed, 0)) / walk.best.speed + 1e-6);
  const status = `${count(walk.moves, "move")}. Its gait makes ${share}% of the best speed.`;

  const panels = (
    <>
      <Sliders dials={DIALS} values={sliders} />
      <QTable walk={walk} />
      <Lesson walk={walk} />
    </>
  );
  return (
    <Bench title={called("Crawler")} tabs={<OtherLuck />} panels={panels} busy={!answer.fresh && !answer.error}>
      <Scene walk={walk} />
      <div class="lab-status">
        {answer.error && <Problem error={answer.error} retry={answer.retry} />}
        {!answer.error && `${status}${left > 0 ? "" : " That is the longest run."}`}
      </div>
      <Transport
        strides={STRIDES}
        shown={answer.fresh ? walk : null}
        atStart={stints.length === 0}
        atEnd={left <= 0}
        onStep={(stride) => go(Number(stride))}
        onBack={(stride) => setQuery({ run: writeStints(rewound(stints, Number(stride))) })}
        onReset={() => setQuery({ run: null })}
      >
        <Button icon="last" disabled={left <= 0} onClick={() => go(LEAP)}>
          Skip {number(LEAP)}
        </Button>
      </Transport>
      <Levers onMove={go} />
      <p class="lab-idea">{idea(walk, sliders.exploration)}</p>
      <Speeds walk={walk} discount={sliders.discount} />
    </Bench>
  );
}

function Poster() {
  /** @type {Answer<Walk>} */
  const { value } = useLab("crawler", "walk", { stints: [{ moves: "drrd" }] });
  return value && <Scene walk={value} />;
}

export const lab = { Page, Poster };
