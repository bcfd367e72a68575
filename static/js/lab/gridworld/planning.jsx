import { useEffect, useState } from "preact/hooks";
import { Button } from "../../shell/button.jsx";
import { LineChart } from "../../shell/chart.jsx";
import { Easel } from "../../shell/easel.jsx";
import { count, number } from "../../shell/format.js";
import { setQuery, useQuery, wholeNumber } from "../../shell/query.js";
import { useLab } from "../ask.js";
import { fixed } from "../figures.js";
import { Transport } from "../transport.jsx";
import { Bellman } from "./equations.jsx";
import { WALL } from "./rows.js";
import { PLANNERS } from "./settings.js";

/** @import { Answer } from "../../net/answer.js" */
/** @import { Line } from "../../shell/chart.jsx" */
/** @import { Activity, World } from "./index.jsx" */
/** @import { Plan } from "./shapes" */

const STRIDES = [
  { value: "backup", title: "One backup", ms: 260 },
  { value: "sweep", title: "A sweep", ms: 380, usual: true },
];

/**
 * @param {Plan} plan
 * @param {string} method
 */
function progress({ backups, states, done, round, error }, method) {
  const made = count(backups, "backup");
  if (done) return `Settled after ${made}.`;
  if (backups === 0) return `No backups yet. A sweep is ${number(states)}, one for each state.`;
  const stage = round
    ? `Round ${round.number}, ${round.improving ? "improving" : "evaluating"} the policy: `
    : method === "value"
      ? `Sweep ${number(Math.ceil(backups / states))}: `
      : "";
  return `${stage}${made}. ${error < 0.0001 ? "Every value is within 0.0001." : `The largest error is ${number(error)}.`}`;
}

/**
 * A planner at work. It asks nothing while `world` is null.
 * @param {World | null} world
 * @param {string[][]} rows
 * @param {string} method
 * @returns {Activity}
 */
export function usePlanning(world, rows, method) {
  const query = useQuery();
  const [pointed, setPointed] = useState(/** @type {number | null} */ (null));
  const wanted = query.backups === "all" ? "all" : (wholeNumber(query.backups) ?? 0);
  const cell = wholeNumber(query.cell);
  /** @type {Answer<Plan>} */
  const answer = useLab("gridworld", "plan", world && { ...world, method, backups: wanted, cell });
  /** @type {Answer<{ lines: Line[] }>} */
  const errors = useLab("gridworld", "errors", world);
  const plan = answer.value;
  const settled = answer.fresh && Boolean(plan?.done);
  // Once it has settled, it stays solved as the sliders move.
  useEffect(() => {
    if (settled && wanted !== "all") setQuery({ backups: "all" });
  }, [settled]);

  /** @param {number} steps 1 or -1 */
  const move = (steps) => (/** @type {string} */ stride) => {
    if (!plan) return;
    const size = stride === "sweep" ? plan.states : 1;
    const now = wanted === "all" ? plan.backups : wanted;
    setQuery({ backups: ((steps > 0 ? Math.floor : Math.ceil)(now / size) + steps) * size || null });
  };
  /** @param {number} picked */
  const pick = (picked) => setQuery({ cell: picked === cell || rows.flat()[picked] === WALL ? null : picked });
  /** @param {number} each */
  const describe = (each) =>
    plan?.cells[each] ? `worth ${fixed(plan.cells[each].value)}` : rows.flat()[each] === WALL ? "wall" : "no value";

  const line = PLANNERS.findIndex(({ value }) => value === method);
  const backup = plan?.backup;
  const read = backup?.choices.find(({ action }) => action === (pointed ?? backup.taken))?.outcomes ?? [];
  const midSweep = plan && method === "value" && plan.backups % plan.states > 0;
  const made = Boolean(midSweep && plan.backup.state < (plan.next ?? 0));
  const note = midSweep ? "From the last sweep’s values." : cell === null ? "Pick any cell for its own." : "";
  return {
    answer,
    status: plan ? progress(plan, method) : "",
    marks: {
      cells: plan?.cells,
      rings: [
        ...(backup ? [{ cell: backup.state, kind: "chosen" }] : []),
        ...(typeof plan?.next === "number" && plan.next !== backup?.state ? [{ cell: plan.next, kind: "next" }] : []),
        ...read.filter(({ state }) => state !== backup?.state).map(({ state }) => ({ cell: state, kind: "read" })),
      ],
    },
    overlay: (
      <Easel
        columns={rows[0].length}
        rows={rows.length}
        inset="0"
        label="Cells. Arrows move, and Enter shows a cell’s equation."
        describe={describe}
        onPaint={(picked, begins) => begins && pick(picked)}
      />
    ),
    controls: (
      <Transport
        key={method}
        strides={STRIDES}
        shown={answer.fresh ? plan : null}
        atStart={wanted === 0}
        atEnd={wanted === "all" || !plan || settled}
        onStep={move(1)}
        onBack={move(-1)}
        onReset={() => setQuery({ backups: null })}
      >
        <Button icon="last" disabled={wanted === "all"} onClick={() => setQuery({ backups: "all" })}>
          Solve
        </Button>
      </Transport>
    ),
    equation: backup && (
      <Bellman rows={rows} backup={backup} settled={plan.done} made={made} note={note} onPoint={setPointed} />
    ),
    chart: errors.value && (
      <LineChart
        lines={errors.value.lines.map((each, place) => ({ ...each, muted: place !== line }))}
        xLabel="backups"
        yLabel="Largest error in any value"
        logY
        marker={plan && { line, x: plan.backups, y: plan.error }}
      />
    ),
  };
}
