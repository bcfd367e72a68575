import { Switch } from "../../shell/button.jsx";
import { LineChart } from "../../shell/chart.jsx";
import { setQuery, useQuery } from "../../shell/query.js";
import { AGENTS, PERSON } from "./settings.js";

/** @import { Run, Usual } from "./shapes" */
/** @typedef {{ run: Run, usual: Usual | null, player: string }} Props */

/** @param {Run} run */
const playersIn = (run) => [...AGENTS, { value: PERSON, title: "You" }].filter(({ value }) => run.players[value]);

/**
 * Everybody after the same number of pulls on the same luck, and how the agents usually end.
 * @param {Props} props
 */
export function Standings({ run, usual, player }) {
  return (
    <table class="regret-table">
      <thead>
        <tr>
          <td />
          <th colSpan={2}>This run</th>
          <th colSpan={2}>Final regret{usual && `, ${usual.runs} runs`}</th>
        </tr>
        <tr>
          <td />
          <th>paid</th>
          <th>regret</th>
          <th title="With its 95% interval">mean</th>
          <th title="The middle 80% of the runs">8 in 10 runs</th>
        </tr>
      </thead>
      <tbody>
        {playersIn(run).map(({ value, title }) => {
          const [now, ends] = [run.players[value], usual?.players[value]];
          return (
            <tr key={value} aria-current={value === player || undefined}>
              <th scope="row">{title}</th>
              <td>{now?.paid}</td>
              <td>{now?.regrets?.at(-1)?.toFixed(1) ?? "?"}</td>
              <td>{ends && `${ends.means.at(-1)?.toFixed(1)} ± ${ends.margin.toFixed(1)}`}</td>
              <td>{ends?.spread.map((end) => end.toFixed(1)).join("–")}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** @param {Props} props */
export function RegretChart({ run, usual, player }) {
  const own = useQuery().chart === "run";
  const secret = own && !run.players[player]?.regrets;
  const lines = (own ? playersIn(run) : AGENTS).map(({ value, title }) => {
    const y = (own ? run.players[value]?.regrets : usual?.players[value]?.means) ?? [];
    const x = ((own ? run.x : usual?.x) ?? []).slice(0, y.length);
    return { name: title, x, y, muted: value !== player && (own || player !== PERSON) };
  });
  const charts = [
    { value: false, title: usual ? `Mean of ${usual.runs} runs` : "Mean" },
    { value: true, title: "This run" },
  ];
  return (
    <>
      {secret ? (
        <p class="regret-secret faint">Regret would give the odds away. It shows after your last pull.</p>
      ) : (
        <LineChart lines={lines} xLabel="pulls" yLabel="Regret: expected pay lost to worse arms" />
      )}
      <div class="chart-tools">
        <Switch
          small
          label="Chart"
          choices={charts}
          value={own}
          onPick={(picked) => setQuery({ chart: picked ? "run" : null })}
        />
      </div>
    </>
  );
}
