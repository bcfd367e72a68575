import { Switch } from "../../shell/button.jsx";
import { LineChart } from "../../shell/chart.jsx";
import { count, number, percent, signed } from "../../shell/format.js";
import { Failure, Loading, Problem } from "../../shell/notice.jsx";
import { setQuery, useQuery, wholeNumber } from "../../shell/query.js";
import { called } from "../../shell/titles.js";
import { useLab } from "../ask.js";
import { Bench } from "../bench.jsx";
import { ChartTools } from "../chart-tools.jsx";
import { DISCOUNT, EXPLORATION } from "../dials.js";
import { useKept } from "../kept.js";
import { readDials, Sliders } from "../sliders.jsx";
import { Transport } from "../transport.jsx";
import { ValueBoard } from "./board.jsx";
import { Playing } from "./games.jsx";

/** @import { Answer } from "../../net/answer.js" */
/** @import { Comparison, Side } from "./shapes" */

const DIALS = [
  { ...EXPLORATION, usual: 0.2 },
  { ...DISCOUNT, usual: 0.9, max: 0.99 },
];
const STRIDES = [
  { value: "100", title: "100 moves", ms: 200 },
  { value: "2000", title: "2,000", ms: 200, usual: true },
  { value: "20000", title: "20,000", ms: 300 },
];
const BOARDS = [
  { value: "wall", title: "A wall" },
  { value: "open", title: "Open" },
  { value: "growing", title: "Growing" },
];
const SIGHTS = [
  { value: "board", title: "The whole board", sees: "the whole board" },
  { value: "nearby", title: "Only nearby", sees: "three cells and the fruit’s direction" },
];
const FACINGS = [
  { value: "best", title: "Best way" },
  ...["up", "right", "down", "left"].map((value) => ({ value, title: value })),
];
const CURVES = /** @type {const} */ ([
  { value: "errors", title: "Error", label: "Mean error of its values, over all states" },
  { value: "agreement", title: "Best moves", label: "Share of states where its move is a best one" },
]);

/** @param {{ comparison: Comparison, sight: number }} props */
function Sides({ comparison, sight }) {
  const { curves, worth } = comparison;
  /** @type {{ side: Side, title: string, knows: string }[]} */
  const sides = [
    { side: "planner", title: "Value iteration", knows: `Knows the rules. Sees ${SIGHTS[0].sees}` },
    { side: "learner", title: "Q-learning", knows: `Sees ${SIGHTS[sight].sees}` },
  ];
  return (
    <div class="snake-sides">
      {sides.map(({ side, title, knows }) => (
        <section key={side} aria-label={title}>
          <h2>{title}</h2>
          <p class="faint">
            {knows}: {count(curves[side === "planner" ? 0 : sight].states, "state")}
          </p>
          <div class="snake-room">
            <ValueBoard
              comparison={comparison}
              side={side}
              label={`${title}, by row`}
              onPick={(fruit) => setQuery({ fruit })}
            />
          </div>
          <p title="The discounted reward that its arrows can expect from the start of a game, worked out exactly">
            Its play is worth <b>{number(worth[side])}</b>
          </p>
        </section>
      ))}
    </div>
  );
}

function Page() {
  const query = useQuery();
  const { board = "wall", sees = "board", facing = "best" } = query;
  const [dials, moves, seed] = [readDials(DIALS, query), wholeNumber(query.moves) ?? 0, wholeNumber(query.seed) ?? 0];
  const lesson = { board, sees, ...dials, seed, moves };
  /** @type {Answer<Comparison>} */
  const answer = useLab("snake", "compare", { ...lesson, facing, fruit: wholeNumber(query.fruit) });
  const comparison = useKept(answer.value);
  if (!comparison) return answer.error ? <Failure error={answer.error} /> : <Loading />;

  const { curves, rewards, most_moves } = comparison;
  const sight = sees === "nearby" ? 1 : 0;
  const curve = CURVES.find(({ value }) => value === query.chart) ?? CURVES[0];
  const agreement = percent(curves[sight].agreement.at(-1) ?? 0);
  const status = `After ${count(comparison.moves, "move")}, Q-learning makes a best move in ${agreement} of the states.`;
  /** @param {number} more */
  const go = (more) => setQuery({ moves: Math.min(Math.max(moves + more, 0), most_moves) || null });

  const tabs = (
    <>
      <span class="faint">Board</span>
      <Switch
        small
        label="Board"
        choices={BOARDS}
        value={board}
        onPick={(picked) => setQuery({ board: picked, fruit: null })}
      />
      <span class="faint">It sees</span>
      <Switch
        small
        label="What Q-learning sees"
        choices={SIGHTS}
        value={sees}
        onPick={(picked) => setQuery({ sees: picked })}
      />
    </>
  );
  const panels = (
    <>
      <Sliders dials={DIALS} values={dials} />
      <Playing key={board} lesson={lesson} />
      <section class="lab-panel lab-chart" aria-label="Chart">
        <LineChart
          lines={curves.map((each, place) => ({
            name: SIGHTS[place].title,
            x: each.moves,
            y: each[curve.value],
            muted: place !== sight,
          }))}
          xLabel="moves of practice"
          yLabel={curve.label}
        />
        <ChartTools curves={CURVES} shown={curve.value} />
      </section>
    </>
  );
  return (
    <Bench title={`${called("Snake")}, solved`} tabs={tabs} panels={panels} busy={!answer.fresh && !answer.error}>
      <Sides comparison={comparison} sight={sight} />
      <div class="lab-status">{answer.error ? <Problem error={answer.error} retry={answer.retry} /> : status}</div>
      <Transport
        strides={STRIDES}
        shown={answer.fresh ? comparison : null}
        atStart={moves === 0}
        atEnd={moves >= most_moves}
        onStep={(stride) => go(Number(stride))}
        onBack={(stride) => go(-Number(stride))}
        onReset={() => setQuery({ moves: null })}
      />
      <div class="lab-bar snake-facing">
        <span class="faint">Facing</span>
        <Switch
          small
          label="Facing"
          choices={FACINGS}
          value={facing}
          onPick={(picked) => setQuery({ facing: picked })}
        />
      </div>
      <p class="lab-idea">
        Pick a cell to move the fruit. Each number is what a snake one cell long is worth there; the bump shows where it
        came from, and it cannot turn back. A dashed frame marks a wrong move. Both are paid {signed(rewards.fruit)} for
        a fruit, {signed(rewards.death)} for a crash and {signed(rewards.step)} for any other move.
      </p>
    </Bench>
  );
}

function Poster() {
  /** @type {Answer<Comparison>} */
  const { value } = useLab("snake", "compare", {});
  return value && <ValueBoard comparison={value} side="planner" label="Values by row" />;
}

export const lab = { Page, Poster };
