import { useAnswer } from "../net/answer.js";
import { bestOn } from "../pages/record.js";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { count, number, sentence } from "../shell/format.js";
import { Loading, Notice, Problem, Reconnecting } from "../shell/notice.jsx";
import { useQuery } from "../shell/query.js";
import { parseSpec, shortSpec } from "../shell/spec.js";
import { fetchTraining } from "./api.js";
import { Checkpoints, pickedCheckpoint } from "./checkpoints.jsx";
import { Curve } from "./curve.jsx";
import { Dials } from "./dials.jsx";
import { Exhibition } from "./exhibition.jsx";
import { Readings, Weights } from "./gauges.jsx";
import { OtherRuns } from "./runs.jsx";
import { useSession } from "./session.js";
import { Setup } from "./setup.jsx";
import { Status } from "./status.jsx";
import { Toolbar } from "./toolbar.jsx";
import { Trial } from "./trial.jsx";
import { learnerWords } from "./words.js";

/** @import { Boot } from "../net/protocol" */
/** @import { Offer, Point, Run, Training } from "../net/training" */

/**
 * In the curve's place, until there is one.
 * @param {{ offer: Offer, run: Run | undefined }} props
 */
function Prospect({ offer, run }) {
  return (
    <div class="curve-to-be">
      <svg viewBox="0 0 120 44" aria-hidden="true">
        <path d="M2 42C50 42 48 6 118 3" />
      </svg>
      <h2>{run?.state === "running" ? "No training game has ended yet…" : "It knows nothing yet"}</h2>
      <p>{sentence(offer.notice)}</p>
    </div>
  );
}

/** @param {{ offer: Offer }} props */
function Method({ offer }) {
  const how = useGame().agents.find(({ name }) => name === offer.name)?.how;
  if (!how) return null;
  return (
    <section aria-label="How it works">
      <h2>About the arcade's own {learnerWords(offer.name).term || offer.name}</h2>
      <p class="faint">{how}</p>
    </section>
  );
}

/** @param {{ run: Run, point: Point | undefined }} props */
function Progress({ run, point }) {
  const seconds = Math.min(point?.seconds ?? 0, run.seconds);
  return (
    <div class="run-progress">
      <progress max={run.seconds} value={seconds} aria-label="Training time" />
      <span>
        {count(point?.games ?? 0, "game")} ·{" "}
        {seconds < 1 ? number(Math.round(seconds * 1000) / 1000) : Math.floor(seconds)} of {number(run.seconds)} s
        {run.state === "running" && point?.slowed && <span class="tag">slow motion</span>}
      </span>
    </div>
  );
}

/** @param {{ training: Training, ordinaryBest: number }} props */
function Studio({ training, ordinaryBest }) {
  const game = useGame();
  const query = useQuery();
  const session = useSession(training);
  if (query.match) return <Trial match={query.match} />;

  const { offer, plan, run, points, overlays } = session;
  const played = run?.game ?? plan.game ?? offer.game;
  const spec = shortSpec(game, parseSpec(played).options);
  const best = { game: spec, score: bestOn(game, spec, ordinaryBest) };
  const runs = run ? [{ run, points }, ...overlays] : overlays;
  const hasCurve = runs.some((each) => each.points.some(({ score }) => score !== null));

  return (
    <div class="train">
      <h1 class="unseen">Train an agent to play {game.title}</h1>
      <Toolbar session={session} offers={training.learners} />
      <Status session={session} best={best.score} />
      <Exhibition run={run} game={played} />
      <section class="train-curve" aria-label="Learning curve">
        {hasCurve ? (
          <Curve
            runs={runs}
            leading={run !== undefined}
            checkpoint={pickedCheckpoint(run, query.checkpoint)}
            best={best}
          />
        ) : (
          <Prospect offer={offer} run={run} />
        )}
        {run && <Progress run={run} point={points.at(-1)} />}
      </section>
      <Checkpoints run={run} wanted={query.checkpoint} />
      <div class="train-side">
        <Dials session={session} />
        <aside class="panel" aria-label="Learner">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
          <div class="panel-scroll" tabIndex={0}>
            <Setup session={session} mostSeconds={training.most_seconds} />
            <Weights weights={points.at(-1)?.weights ?? {}} />
            <Readings points={points} />
            <OtherRuns session={session} />
            <Method offer={offer} />
          </div>
        </aside>
      </div>
      <Reconnecting connected={session.connected}>The curve catches up by itself.</Reconnecting>
    </div>
  );
}

/** @param {{ boot: Boot }} props */
export function Train({ boot }) {
  const game = useGame();
  const training = useAnswer(fetchTraining, game.name);
  if (training.error) {
    return (
      <Notice title="Training did not open">
        <Problem {...training} />
      </Notice>
    );
  }
  if (!training.value) return <Loading />;
  if (training.value.learners.length === 0) {
    return (
      <Notice title={`Nothing learns ${game.title} here`} mood="asleep">
        <Button href={`/watch/${game.name}`}>Watch its agents instead</Button>
      </Notice>
    );
  }
  return <Studio training={training.value} ordinaryBest={boot.best ?? 0} />;
}
