import { useEffect, useRef } from "preact/hooks";
import { Switch } from "../../shell/button.jsx";
import { useKeys } from "../../shell/input.js";
import { Failure, Loading, Problem } from "../../shell/notice.jsx";
import { setQuery, useQuery, wholeNumber } from "../../shell/query.js";
import { playNotes, tune } from "../../shell/sound.js";
import { called } from "../../shell/titles.js";
import { useLab } from "../ask.js";
import { Bench } from "../bench.jsx";
import { OtherLuck } from "../chart-tools.jsx";
import { useKept } from "../kept.js";
import { readDials, Sliders } from "../sliders.jsx";
import { Transport } from "../transport.jsx";
import { Legend, Machines } from "./machines.jsx";
import { RegretChart, Standings } from "./regret.jsx";
import { AGENTS, ARMS, CASINOS, keyOf, PERSON, PULLS } from "./settings.js";
import { runnerUp, status, sum } from "./words.js";

/** @import { Answer } from "../../net/answer.js" */
/** @import { Run, Usual } from "./shapes" */

const STRIDES = [
  { value: "1", title: "1 pull", ms: 320 },
  { value: "10", title: "10", ms: 320 },
  { value: "100", title: "100", ms: 400 },
];
const AFRESH = { moves: null, made: null };
const [WIN, MISS] = [tune([19, 24]), [{ pitch: -12, ms: 90, volume: 0.6 }]];

/** @param {{ run: Run, byHand: boolean }} props */
function Reasons({ run: { next, over }, byHand }) {
  if (over) return <p>Pick {byHand ? "an" : "another"} agent above to see how it plays this very luck.</p>;
  if (!next) {
    return (
      <p>
        Pick a machine, or press its number. Step and Run repeat your last pull. The agents play the same luck: each
        machine pays them in the order that it pays you.
      </p>
    );
  }
  const rival = runnerUp(next);
  const rated = next.ratings[next.arm].terms.length > 0;
  return (
    <>
      <p>{next.note}</p>
      <p class="next-pull">
        <strong>Next, arm {next.arm + 1}</strong>
        {rated && `: ${sum(next, next.arm)}`}
      </p>
      {rated && <p>{`Arm ${rival + 1}: ${sum(next, rival)}`}</p>}
    </>
  );
}

/**
 * Rings for a pull made by hand, once its answer is on screen.
 * @param {Run | null} run
 */
function useBell(run) {
  const awaited = useRef(false);
  useEffect(() => {
    if (awaited.current && run?.latest) playNotes(run.latest.paid ? WIN : MISS);
    awaited.current = false;
  }, [run]);
  return () => {
    awaited.current = true;
  };
}

function Page() {
  const query = useQuery();
  const { machines = "random", agent: player = PERSON, moves = "" } = query;
  const odds = query.odds ?? (machines === "double" ? "known" : "hidden");
  const sizes = machines === "double" ? [PULLS] : [ARMS, PULLS];
  const values = readDials([...sizes, ...AGENTS.flatMap(({ dial }) => dial ?? [])], query);
  const casino = { machines, odds, ...values };
  const [byHand, seed] = [player === PERSON, wholeNumber(query.seed) ?? 0];
  // Fewer arms or pulls keep a person's pulls as far as they still make sense.
  const keys = Array.from({ length: Math.min(values.arms ?? 2, ARMS.max) }, (_, arm) => keyOf(arm));
  const own = moves.replace(new RegExp(`[^${keys.join("")}].*`), "").slice(0, values.pulls);
  const made = byHand ? own.length : Math.min(wholeNumber(query.made) ?? 0, values.pulls);

  /** @type {Answer<Run>} */
  const answer = useLab("bandit", "run", { ...casino, seed, agent: player, ...(byHand ? { moves: own } : { made }) });
  /** @type {Answer<Usual>} */
  const usual = useLab("bandit", "regrets", answer.value && casino);
  const run = useKept(answer.value);
  const ring = useBell(run);

  /** @type {(pulls: number, key?: string) => void} */
  function goTo(pulls, key = own.at(-1) ?? keys[0]) {
    const kept = Math.min(Math.max(pulls, 0), values.pulls);
    setQuery(byHand ? { moves: own.slice(0, kept).padEnd(kept, key) } : { made: kept || null });
  }
  /** @param {number} arm */
  function pull(arm) {
    ring();
    goTo(made + 1, keys[arm]);
  }
  useKeys(
    Object.fromEntries(
      (byHand ? keys : []).flatMap((key, arm) => ["Digit", "Numpad"].map((pad) => [pad + key, () => pull(arm)])),
    ),
  );
  if (!run) return answer.error ? <Failure error={answer.error} /> : <Loading />;

  /** @param {string} picked */
  function pickPlayer(picked) {
    if (picked !== PERSON) return setQuery({ agent: picked });
    // An agent's screen shows the odds, so a person who has yet to pull gets new machines.
    setQuery({ agent: null, ...(!byHand && !own && { seed: seed + 1, made: null }) });
  }
  /** @param {string} picked */
  function pickCasino(picked) {
    const [kind, told] = picked.split(" ");
    setQuery({ ...AFRESH, machines: kind, odds: told });
  }

  const players = [{ value: PERSON, title: "You" }, ...AGENTS];
  const dial = AGENTS.find(({ value }) => value === player)?.dial;
  const busy = !answer.error && !(answer.fresh && (usual.fresh || usual.error));
  const scores = { run, usual: usual.value, player };
  const tabs = (
    <div class="pullers">
      <Switch small label="Who pulls" choices={players} value={player} onPick={pickPlayer} />
    </div>
  );
  const panels = (
    <>
      <section class="lab-panel" aria-label="Standings">
        <Standings {...scores} />
      </section>
      <section class="lab-panel lab-chart" aria-label="Chart">
        {usual.error ? <Problem {...usual} /> : <RegretChart {...scores} />}
      </section>
      <Sliders dials={dial ? [...sizes, dial] : sizes} values={values} />
    </>
  );
  return (
    <Bench title={called("Bandits")} tabs={tabs} panels={panels} busy={busy}>
      <div class="lab-bar casino-bar">
        <Switch small label="Machines" choices={CASINOS} value={`${machines} ${odds}`} onPick={pickCasino} />
        <OtherLuck also={AFRESH} />
      </div>
      <Machines run={run} onPull={byHand ? pull : undefined} />
      <Legend run={run} />
      <div class="lab-status" aria-live="polite">
        {answer.error ? <Problem {...answer} /> : status(run, values.pulls, player)}
      </div>
      <div class="pull-reasons">
        <Reasons run={run} byHand={byHand} />
      </div>
      <Transport
        key={player}
        strides={STRIDES}
        shown={answer.fresh ? run : null}
        atStart={made === 0}
        atEnd={made === values.pulls}
        onStep={(stride) => goTo(made + Number(stride))}
        onBack={(stride) => goTo(made - Number(stride))}
        onReset={() => goTo(0)}
      />
      <p class="lab-idea">{CASINOS.find(({ value }) => value === `${machines} ${odds}`)?.idea}</p>
    </Bench>
  );
}

function Poster() {
  /** @type {Answer<Run>} */
  const { value } = useLab("bandit", "run", { arms: 3, agent: "thompson", made: 30, seed: 1003 });
  return value && <Machines run={value} />;
}

export const lab = { Page, Poster };
