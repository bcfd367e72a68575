import { Button } from "../../shell/button.jsx";
import { LineChart } from "../../shell/chart.jsx";
import { count } from "../../shell/format.js";
import { directionKeys, useKeys, useSwipe } from "../../shell/input.js";
import { toast } from "../../shell/messages.js";
import { setQuery, useQuery, wholeNumber } from "../../shell/query.js";
import { useLab } from "../ask.js";
import { ChartTools } from "../chart-tools.jsx";
import { extended, LONGEST_SCRIPT, movesIn, shortened } from "../script.js";
import { readDials } from "../sliders.jsx";
import { Transport } from "../transport.jsx";
import { LatestUpdate } from "./equations.jsx";
import { ARROWS, LEARNERS, LEARNING, WAYS } from "./settings.js";

/** @import { Answer } from "../../net/answer.js" */
/** @import { Activity, World } from "./index.jsx" */
/** @import { Lesson } from "./shapes" */

const STRIDES = [
  { value: "1", title: "1 move", ms: 130 },
  { value: "20", title: "20", ms: 110 },
  { value: "500", title: "500", ms: 160 },
];
const CURVES = /** @type {const} */ ([
  { value: "rewards", title: "Reward", label: "Reward per recent episode, exploring included" },
  { value: "errors", title: "Error", label: "Mean error of the values, against the planners’" },
]);

/** @param {{ onSteer: (way: string) => void }} props */
function Wheel({ onSteer }) {
  useKeys(directionKeys(onSteer));
  return (
    <fieldset class="wheel" aria-label="Steer, here or with the arrow keys">
      {[3, 0, 2, 1].map((way) => (
        <Button key={way} label={`Go ${WAYS[way]}`} onClick={() => onSteer(WAYS[way])}>
          {ARROWS[way]}
        </Button>
      ))}
    </fieldset>
  );
}

/**
 * A learner at work, on its own or steered. It asks nothing while `world` is null.
 * @param {World | null} world
 * @param {string[][]} rows
 * @param {string} method
 * @returns {Activity}
 */
export function useLearning(world, rows, method) {
  const query = useQuery();
  const [script, seed] = [query.moves ?? "", wholeNumber(query.seed) ?? 0];
  /** @type {Answer<Lesson>} */
  const answer = useLab(
    "gridworld",
    "learn",
    world && { ...world, ...readDials(LEARNING, query), method, seed, moves: script },
  );
  const lesson = answer.value;
  const left = script.length > LONGEST_SCRIPT - 10 ? 0 : (lesson?.most_moves ?? 0) - movesIn(script);

  /** @param {string} way */
  function steer(way) {
    if (left > 0) setQuery({ moves: script + way[0] });
    else if (lesson) toast("This run is as long as a link can hold. Reset to start another.");
  }
  const swipe = useSwipe(steer);
  const curve = CURVES.find(({ value }) => value === query.chart) ?? CURVES[0];
  const shown = LEARNERS.findIndex(({ value }) => value === method);
  const update = lesson?.update ?? null;

  return {
    answer,
    status: !lesson
      ? ""
      : lesson.moves === 0
        ? "Steer the robot yourself, or let it run. At an exit, any way leads out."
        : `${count(lesson.moves, "move")}, ${count(lesson.episodes, "episode")}.${left > 0 ? "" : " That is the longest run."}`,
    marks: {
      cells: lesson?.cells,
      robot: lesson?.robot,
      rings: update ? [{ cell: update.state, kind: "chosen" }] : [],
    },
    overlay: <div class="swipe-cover" {...swipe} />,
    controls: (
      <Transport
        key="learning"
        strides={STRIDES}
        shown={answer.fresh ? lesson : null}
        atStart={script === ""}
        atEnd={left <= 0}
        onStep={(stride) => setQuery({ moves: extended(script, Math.min(Number(stride), left)) })}
        onBack={(stride) => setQuery({ moves: shortened(script, Number(stride)) })}
        onReset={() => setQuery({ moves: null })}
      >
        <Wheel onSteer={steer} />
      </Transport>
    ),
    equation: lesson && <LatestUpdate rows={rows} update={update} sarsa={method === "sarsa"} />,
    chart: lesson && (
      <>
        <LineChart
          lines={lesson.curves.map((each, place) => ({
            name: each.name,
            x: each.moves,
            y: each[curve.value],
            muted: place !== shown,
          }))}
          xLabel="moves, each one backup"
          yLabel={curve.label}
        />
        <ChartTools curves={CURVES} shown={curve.value} />
      </>
    ),
  };
}
