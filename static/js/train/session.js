import { useEffect, useState } from "preact/hooks";
import { useGame } from "../shell/context.js";
import { complain, toast } from "../shell/messages.js";
import { setQuery, useQuery } from "../shell/query.js";
import { parseSpec } from "../shell/spec.js";
import { orderRun, startRun } from "./api.js";
import { MOST_FOLLOWED, useFollowed } from "./follow.js";
import { hasEnded, NO_PLAN, offerFor, planOf, wishOf } from "./plan.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Offer, Run, Training } from "../net/training" */
/** @import { Plan } from "./plan.js" */

/** @typedef {ReturnType<typeof useSession>} Session */

/**
 * The run on screen, those laid over it and the plan for the next, all named by the query string; and what changes them.
 * @param {Training} training
 */
export function useSession(training) {
  const { name } = useGame();
  const query = useQuery();
  const [history, setHistory] = useState(training.runs);
  const [mistake, setMistake] = useState(/** @type {Refusal | null} */ (null));
  const [starting, setStarting] = useState(false);

  const compared = [...new Set(query.compare?.split(" "))].filter((id) => id !== query.run).slice(0, MOST_FOLLOWED - 1);
  const { followed, connected, error } = useFollowed(query.run ? [query.run, ...compared] : compared);
  /** @param {string} id */
  const find = (id) => {
    const found = Object.hasOwn(followed, id) ? followed[id] : undefined;
    return found && parseSpec(found.run.game).name !== name ? null : found;
  };
  const current = query.run ? find(query.run) : undefined;
  const run = current?.run;
  const offer = offerFor(training.learners, query.learner ?? run?.learner) ?? training.learners[0];
  const { learner, game, seconds, seed } = query;
  /** @type {Plan} */
  const plan = run && !learner ? planOf(run, offer) : { learner, game, seconds, seed };
  const isMember = run !== undefined && run.member === true && !hasEnded(run);
  const isMoved = isMember && run.successor !== null && run.leader !== run.you;

  useEffect(() => {
    if (!isMoved) return;
    setQuery({ run: run.successor, checkpoint: null });
    toast("Whoever started that run has changed it, so yours begins afresh.");
  }, [isMoved]);

  useEffect(() => {
    if (run) setHistory((before) => [run, ...before.filter(({ id }) => id !== run.id)]);
  }, [run?.id, run?.state, run?.changes.length, run?.checkpoints.length]);

  /**
   * The runs to lay over the next: the one on screen joins them. Scores from another game would not compare.
   * @param {string} game
   */
  function overlaysFor(game) {
    const scored = [query.run ?? "", ...compared].filter((id) => {
      const other = find(id);
      return other?.run.game === game && other.points.some(({ score }) => score !== null);
    });
    return scored.slice(0, MOST_FOLLOWED - 1).join(" ");
  }

  /** @param {{ own?: boolean }} [wanted] */
  async function start({ own } = {}) {
    if (starting) return;
    setStarting(true);
    setMistake(null);
    try {
      const next = await startRun({ ...wishOf(plan, offer), own, replaces: run?.id });
      setQuery({ ...planOf(next, offer), run: next.id, checkpoint: null, compare: overlaysFor(next.game) });
    } catch (refusal) {
      setMistake(/** @type {Refusal} */ (refusal));
    }
    setStarting(false);
  }

  /** @param {Record<string, string | null | undefined>} changes */
  function moveOn(changes) {
    // If this is lost, the run still stops soon after it is no longer followed.
    if (isMember) orderRun(run, "stop").catch(() => {});
    setMistake(null);
    setQuery({ run: null, checkpoint: null, ...changes });
  }

  return {
    offer,
    plan,
    run,
    points: current?.points ?? [],
    overlays: compared.flatMap((id) => find(id) ?? []),
    /** Every run that could be laid over this one, newest first. */
    others: [...history, ...compared.flatMap((id) => find(id)?.run ?? [])]
      .filter(({ id }, at, all) => id !== query.run && all.findIndex((other) => other.id === id) === at)
      .filter((other) => other.checkpoints.length > 0 || !hasEnded(other))
      .sort((one, other) => other.created - one.created),
    isExpired: current === null,
    isOpening: starting || (query.run !== undefined && current === undefined && !error),
    isMember,
    /** Whether the visitor may pause and adjust it. */
    isInCharge: isMember && !isMoved && (run.members <= 1 || run.leader === run.you),
    connected,
    mistake: mistake ?? error,
    start,
    /** @param {Plan} changes */
    edit: (changes) => setQuery({ ...plan, learner: plan.learner ?? offer.name, ...changes }),
    /** @param {"pause" | "resume"} order */
    order: (order) => run && orderRun(run, order).catch(complain),
    reset: () => moveOn({ ...plan, compare: null }),
    /** @param {Offer} next */
    choose: (next) => moveOn({ ...NO_PLAN, learner: next.name, compare: overlaysFor(next.game) }),
    /** @param {Run} other */
    open: (other) => moveOn({ ...NO_PLAN, run: other.id, compare: overlaysFor(other.game) }),
    /** @type {(other: Run, shown: boolean) => void} */
    compare(other, shown) {
      const rest = compared.filter((id) => id !== other.id);
      setQuery({ compare: (shown ? [other.id, ...rest] : rest).slice(0, MOST_FOLLOWED - 1).join(" ") });
    },
  };
}
