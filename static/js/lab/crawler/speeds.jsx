import { LineChart } from "../../shell/chart.jsx";
import { count } from "../../shell/format.js";
import { fixed, plain } from "../figures.js";

/** @import { Walk } from "./shapes" */

/** @param {{ walk: Walk, discount: number }} props */
export function Speeds({ walk: { gait, planned, best, curve, moves, trail }, discount }) {
  const recent = trail.length - 1;
  const pace = (trail[recent].distance - trail[0].distance) / Math.max(recent, 1);
  const bars = [
    { title: `Its pace, last ${count(recent, "move")}`, speed: pace },
    { title: "Its gait, with no exploring", speed: gait.speed },
    { title: `Value iteration at γ = ${plain(discount)}`, speed: planned.speed },
    { title: "The best gait there is", speed: best.speed },
  ];
  return (
    <div class="crawler-speeds">
      <section class="lab-panel" aria-label="Speed">
        <h2>Distance a move</h2>
        {bars.map(({ title, speed }, place) => (
          <p key={place} style={{ "--share": Math.max(speed / best.speed, 0) }}>
            {title} <b>{fixed(speed)}</b>
          </p>
        ))}
      </section>
      <section class="lab-panel lab-chart" aria-label="Chart">
        <LineChart
          lines={[
            { name: "Pace", x: curve.moves, y: curve.paces, muted: true },
            { name: "Gait", x: curve.moves, y: curve.gaits },
            { name: "Best", x: [0, Math.max(moves, 10)], y: [best.speed, best.speed], muted: true },
          ]}
          xLabel="moves"
          yLabel="Distance a move, as it learns"
        />
      </section>
    </div>
  );
}
