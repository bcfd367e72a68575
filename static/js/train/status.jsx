import { Button } from "../shell/button.jsx";
import { count, number, sentence } from "../shell/format.js";
import { Problem } from "../shell/notice.jsx";
import { hasEnded } from "./plan.js";

/** @import { Session } from "./session.js" */

/**
 * How a finished run did.
 * @param {Session} session
 * @param {number} best the visitor's own score, or 0
 */
function summary({ points }, best) {
  const scored = points.flatMap(({ games, score }) => (score === null ? [] : { games, score }));
  if (scored.length === 0) return "No training game ended in that time. Give it more seconds, under the options.";
  const [first, last] = [scored[0], scored[scored.length - 1]];
  const opening =
    first.games === 1
      ? `It scored ${number(first.score)} in its first game`
      : `It averaged ${number(first.score)} in its first ${count(first.games, "game")}`;
  if (first.games === last.games) return `${opening}, and had time for no more.`;
  const course = `${opening}. After ${count(last.games, "game")} it averages ${number(last.score)}`;
  return best > 0 && last.score > best ? `${course}, which beats your best.` : `${course}.`;
}

/**
 * What is going on, and what to do about it. It is read out, so it holds nothing that changes by the second.
 * @param {Session} session
 * @param {number} best
 * @returns {[title: string, text: string]}
 */
function standing(session, best) {
  const { run, offer, isExpired, isOpening, isInCharge } = session;
  if (isExpired)
    return [
      "This run has expired",
      "Runs are kept for some days, and shared ones for good. Press Start to train another.",
    ];
  if (!run)
    return isOpening
      ? ["Starting", ""]
      : [
          "Ready",
          `${sentence(offer.summary)} It trains for ${count(Number(session.plan.seconds) || offer.seconds, "second")}.`,
        ];
  const reason = run.reason ?? "";
  const remains = run.checkpoints.some(({ number, expired }) => number > 0 && !expired)
    ? " Its checkpoints still play."
    : "";
  switch (run.state) {
    case "queued":
      return [
        `Waiting: number ${run.queue?.place ?? 1} in the queue`,
        run.queue?.preparing
          ? "The server is getting this learner ready. The first time, that can take a minute."
          : `About ${count(run.queue?.seconds ?? 5, "second")} to go. It starts by itself while this page is open.`,
      ];
    case "running":
      return ["Learning", offer.notice];
    case "paused":
      return [
        "Paused",
        isInCharge
          ? "Move a slider or try a checkpoint. A run that is left paused for long stops."
          : "Whoever started it has paused it.",
      ];
    case "finished":
      return ["Finished", summary(session, best)];
    case "diverged":
      return ["Its numbers ran away", `${reason}${remains}`];
    case "stopped":
      return ["Stopped", `${reason}${remains}`];
    case "failed":
      return [
        remains ? "It could not go on" : "It could not train",
        `${reason}${remains} Change the options, or start again.`,
      ];
  }
}

/** @param {Session} session */
function sharing({ isMember, isInCharge }) {
  if (isInCharge) return "Others asked for the same run. If you pause or adjust it, they get a fresh one.";
  if (isMember) return "You all asked for the same run, so you cannot pause it or move its sliders.";
  return "You can watch it and try its checkpoints, but not change it.";
}

/** @param {{ session: Session, best: number }} props */
export function Status({ session, best }) {
  const { run, isMember, isInCharge, mistake, start } = session;
  const [title, text] = standing(session, best);
  const isTrouble = session.isExpired || run?.state === "diverged" || run?.state === "failed";
  return (
    <div class={`run-status ${isTrouble ? "trouble" : ""}`}>
      <p role="status">
        <strong>{title}.</strong> {text}
      </p>
      {run && !hasEnded(run) && (!isInCharge || run.members > 1) && (
        <p class="run-sharing" role="status">
          <span class="tag accent">{isMember ? `Shared by ${number(run.members)}` : "Somebody else's run"}</span>
          <span>{sharing(session)}</span>
          {!isInCharge && <Button onClick={() => start({ own: true })}>Start my own</Button>}
        </p>
      )}
      <Problem error={mistake} />
    </div>
  );
}
