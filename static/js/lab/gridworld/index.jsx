import { useState } from "preact/hooks";
import { Button, Switch } from "../../shell/button.jsx";
import { Failure, Loading, Problem } from "../../shell/notice.jsx";
import { setQuery, useQuery } from "../../shell/query.js";
import { called } from "../../shell/titles.js";
import { useLab } from "../ask.js";
import { Bench } from "../bench.jsx";
import { readDials, Sliders } from "../sliders.jsx";
import { Board } from "./board.jsx";
import { useLearning } from "./learning.jsx";
import { usePlanning } from "./planning.jsx";
import { oneLine } from "./rows.js";
import { EXAMPLES, LEARNERS, LEARNING, PLANNERS, WORLD } from "./settings.js";
import { useStudio } from "./studio.jsx";

/** @import { ComponentChildren, ComponentProps } from "preact" */
/** @import { Answer } from "../../net/answer.js" */
/** @import { Grid, Plan } from "./shapes" */

/** @typedef {Record<string, string | number>} World the grid and the game's other options */

/**
 * @typedef {object} Activity what planning or learning puts in each part of the page
 * @property {Answer<unknown>} answer
 * @property {string} status
 * @property {Pick<ComponentProps<typeof Board>, "cells" | "rings" | "robot">} marks
 * @property {ComponentChildren} overlay
 * @property {ComponentChildren} controls
 * @property {ComponentChildren} equation
 * @property {ComponentChildren} chart
 */

const VIEWS = [
  { value: "values", title: "Values" },
  { value: "q", title: "Q-values" },
];

/** @param {{ option: string, grid: Grid, onPaint: (rows: string[][]) => void }} props */
function Workings({ option, grid, onPaint }) {
  const query = useQuery();
  const method = query.method ?? "value";
  const learns = LEARNERS.some(({ value }) => value === method);
  const world = { grid: option, ...readDials(WORLD, query) };
  const planning = usePlanning(learns ? null : world, grid.rows, method);
  const learning = useLearning(learns ? world : null, grid.rows, method);
  const { answer, status, marks, overlay, controls, equation, chart } = learns ? learning : planning;
  const [painting, setPainting] = useState(false);
  const studio = useStudio(grid, onPaint);

  const view = query.show ?? (learns ? "q" : "values");
  const dials = learns ? [...LEARNING, ...WORLD] : WORLD;
  const afresh = { backups: query.backups === "all" ? "all" : null };
  /** @param {string} picked */
  const pickMethod = (picked) => setQuery({ ...afresh, method: picked });
  /** @param {string} picked */
  function pickExample(picked) {
    const usual = Object.fromEntries(WORLD.map(({ key }) => [key, null]));
    const { settings } = EXAMPLES.find(({ value }) => value === picked) ?? {};
    setQuery({ ...afresh, ...usual, ...settings, grid: picked, cell: null, moves: null });
  }

  const tabs = (
    <>
      <span class="faint">Plan</span>
      <Switch small label="Plan, knowing the odds" choices={PLANNERS} value={method} onPick={pickMethod} />
      <span class="faint">Learn</span>
      <Switch small label="Learn, by trial and error" choices={LEARNERS} value={method} onPick={pickMethod} />
    </>
  );
  const panels = (
    <>
      <Sliders dials={dials} values={readDials(dials, query)} />
      {equation && (
        <section class="lab-panel equation" aria-label="Equation">
          {equation}
        </section>
      )}
      {!answer.error && chart && (
        <section class="lab-panel lab-chart" aria-label="Chart">
          {chart}
        </section>
      )}
    </>
  );
  return (
    <Bench title={called("Gridworld")} tabs={tabs} panels={panels} busy={!answer.fresh && !answer.error}>
      <div class="lab-bar">
        <Switch small label="Grid" choices={EXAMPLES} value={option} onPick={pickExample} />
        <Switch small label="Show" choices={VIEWS} value={view} onPick={(show) => setQuery({ show })} />
        <Button
          look={painting ? "primary" : undefined}
          icon={painting ? "check" : "edit"}
          onClick={() => setPainting(!painting)}
        >
          {painting ? "Done" : "Paint"}
        </Button>
      </div>
      <Board rows={grid.rows} showsQ={view === "q"} {...(painting ? { cells: marks.cells, painting } : marks)}>
        {painting ? studio.easel : overlay}
      </Board>
      <div class="lab-status" aria-live="polite">
        {answer.error ? <Problem error={answer.error} retry={answer.retry} /> : status}
      </div>
      {painting ? studio.tools : controls}
      <p class="lab-idea">
        {EXAMPLES.find(({ value }) => value === option)?.idea ?? "Your own grid. The link holds all of it."}
      </p>
    </Bench>
  );
}

function Page() {
  const option = useQuery().grid ?? "textbook";
  /** @type {Answer<Grid>} */
  const { value, error } = useLab("gridworld", "rows", { grid: option });
  // A stroke shows at once, and stays to be mended even if the server refuses it.
  const [draft, setDraft] = useState(/** @type {Grid | null} */ (null));
  const grid = draft && oneLine(draft.rows) === option ? draft : error ? null : (value ?? draft);
  if (!grid) return error ? <Failure error={error} /> : <Loading />;

  /** @param {string[][]} rows */
  const paint = (rows) => {
    setDraft({ ...grid, rows });
    setQuery({ grid: oneLine(rows), cell: null });
  };
  return <Workings option={option} grid={grid} onPaint={paint} />;
}

function Poster() {
  /** @type {Answer<Grid>} */
  const grid = useLab("gridworld", "rows", {});
  /** @type {Answer<Plan>} */
  const plan = useLab("gridworld", "plan", { backups: "all" });
  return grid.value && <Board rows={grid.value.rows} cells={plan.value?.cells} />;
}

export const lab = { Page, Poster };
