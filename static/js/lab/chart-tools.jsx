import { Button, Switch } from "../shell/button.jsx";
import { setQuery, useQuery, wholeNumber } from "../shell/query.js";

/**
 * Plays the same run from the next seed.
 * @param {{ also?: Record<string, null> }} props settings that go with the old one
 */
export function OtherLuck({ also }) {
  const seed = wholeNumber(useQuery().seed) ?? 0;
  return (
    <Button look="quiet" icon="again" onClick={() => setQuery({ ...also, seed: seed + 1 })}>
      Other luck
    </Button>
  );
}

/**
 * What goes under a learner's chart.
 * @param {{ curves: readonly { title: string, value: string }[], shown: string }} props
 */
export function ChartTools({ curves, shown }) {
  return (
    <div class="chart-tools">
      <Switch small label="Chart" choices={[...curves]} value={shown} onPick={(chart) => setQuery({ chart })} />
      <OtherLuck />
    </div>
  );
}
