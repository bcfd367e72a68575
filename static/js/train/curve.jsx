import { Switch } from "../shell/button.jsx";
import { LineChart } from "../shell/chart.jsx";
import { useWord } from "../shell/context.js";
import { number } from "../shell/format.js";
import { link, setQuery, useQuery } from "../shell/query.js";
import { parseSpec } from "../shell/spec.js";
import { labelsOf } from "./labels.js";
import { changeWords } from "./words.js";

/** @import { Checkpoint, RunWithPoints, Totals } from "../net/training" */
/** @import { Line } from "../shell/chart.jsx" */

/**
 * @param {object} props
 * @param {RunWithPoints[]} props.runs the first is drawn in front
 * @param {boolean} props.leading whether the first is the run on screen, rather than one laid over it
 * @param {Checkpoint | undefined} props.checkpoint
 * @param {{ game: string, score: number }} props.best the visitor's own, under the same rules; 0 if they have none
 */
export function Curve({ runs, leading, checkpoint, best }) {
  const move = useWord("move");
  /** @type {{ title: string, value: keyof Totals, label: string }[]} */
  const axes = [
    { title: "Games", value: "games", label: "Training games played (log scale)" },
    { title: "Steps", value: "steps", label: `Training ${move}s made (log scale)` },
    { title: "Seconds", value: "seconds", label: "Seconds of training" },
  ];
  const { axis: wanted } = useQuery();
  const { value: axis, label } = axes.find(({ value }) => value === wanted) ?? axes[0];
  const logX = axis !== "seconds";
  const { run } = runs[0];

  const labels = labelsOf(runs.map((each) => each.run));
  /** @type {Line[]} */
  const lines = runs.map(({ points }, at) => {
    const scored = points.filter(
      (point, n) => point.score !== null && point[axis] > 0 && points[n + 1]?.[axis] !== point[axis],
    );
    return {
      name: labels[at],
      x: scored.map((point) => point[axis]),
      y: scored.map(({ score }) => score),
      muted: at > 0 || !leading,
    };
  });
  const across = lines.flatMap(({ x }) => x);
  const [first, last] = [Math.min(...across), Math.max(...across)];
  if (best.score > 0 && first < last)
    lines.push({
      name: `Your best game, ${number(best.score)}`,
      x: [first, last],
      y: [best.score, best.score],
      muted: true,
    });

  /** @param {number} x */
  function pickNearest(x) {
    /** @param {Checkpoint} each */
    const distance = (each) => Math.abs(logX ? Math.log((each[axis] + 1) / (x + 1)) : each[axis] - x);
    const [nearest] = run.checkpoints.filter(({ expired }) => !expired).sort((a, b) => distance(a) - distance(b));
    if (nearest) setQuery({ checkpoint: nearest.number });
  }

  const { name, options } = parseSpec(best.game);
  return (
    <div class="curve">
      <LineChart
        lines={lines}
        xLabel={label}
        yLabel="Mean score"
        logX={logX}
        marks={
          leading ? run.changes.map((change) => ({ x: Math.max(change[axis], first), label: changeWords(change) })) : []
        }
        marker={checkpoint && checkpoint.score !== null ? { line: 0, x: checkpoint[axis], y: checkpoint.score } : null}
        onPick={leading ? pickNearest : undefined}
      />
      <Switch
        label="Plot against"
        small
        choices={axes}
        value={axis}
        onPick={(next) => setQuery({ axis: next === "games" ? null : next })}
      />
      <p class="small faint">
        Each point is the mean of its latest training games, exploration included.{" "}
        {best.score <= 0 && <a href={link(`/play/${name}`, options)}>Set a score for it to beat.</a>}
      </p>
    </div>
  );
}
