import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useGame } from "./context.js";
import { keyFor, seatAt } from "./seats.jsx";
import { reducedMotion } from "./theme.js";

/** @import { Live } from "../net/live.js" */
/** @import { Board, Header, Moment } from "../net/protocol" */

/** @typedef {{ at: number, points: number }} Due a stage, by the page's clock */

/**
 * For each board, the stages of its last move that are still to be shown.
 * @param {Board[]} boards
 * @param {number} longestMs
 * @returns {Due[][]}
 */
function useStagesLeft(boards, longestMs) {
  const { ui, tables } = useGame();
  const moves = useRef(/** @type {{ step: number, due: Due[] }[]} */ ([]));
  const [reached, setReached] = useState(0);
  const now = Math.max(performance.now(), reached);
  moves.current = boards.map(({ step, last }, index) => {
    const known = moves.current[index];
    if (known?.step === step) return known;
    const animated = known?.step === step - 1 && last && !reducedMotion();
    const stages = (animated && ui.stages?.(last.events, tables)) || [];
    const speed = Math.max((stages.at(-1)?.after ?? 0) / longestMs, 1);
    return { step, due: stages.map(({ after, points }) => ({ at: now + after / speed, points })) };
  });
  const left = moves.current.map(({ due }) => due.filter(({ at }) => at > now));
  const next = Math.min(...left.flat().map(({ at }) => at));
  useLayoutEffect(() => {
    const timer = next < Infinity ? setTimeout(() => setReached(next), next - performance.now()) : 0;
    return () => clearTimeout(timer);
  }, [next]);
  return left;
}

/**
 * A moment as far as its moves have played out on screen: without the points of the stages to come, and still in
 * the leg where they were made. Once nothing moves, it is the moment itself.
 * @template {Omit<Moment, "move">} M
 * @param {Header} header
 * @param {M} moment
 * @param {number} [longestMs] that a move may take
 * @returns {M}
 */
export function useUnfolding(header, moment, longestMs = Infinity) {
  const left = useStagesLeft(moment.boards, longestMs);
  const moving = left.findIndex((stages) => stages.length > 0);
  if (moving < 0) return moment;

  const lead = moment.lead && { ...moment.lead, values: [...moment.lead.values] };
  // Watched agents are compared at the same move, so the lead may not count the newest yet.
  const leadIsCurrent = header.kind !== "watch" || moment.boards.every(({ step }) => step === moment.boards[0].step);
  const boards = moment.boards.map((board, index) => {
    const [player, unearned] = [board.last?.player ?? 0, left[index].reduce((sum, { points }) => sum + points, 0)];
    if (unearned === 0) return board;
    if (lead && leadIsCurrent) lead.values[seatAt(header, index, player)] -= unearned;
    const key = keyFor(player, "score", board.stats);
    return { ...board, stats: { ...board.stats, [key]: board.stats[key] - unearned } };
  });
  return { ...moment, boards, lead, active: header.layout === "legs" ? moving : moment.active };
}

/**
 * A live match as far as it has played out on screen. Its result, and the countdown to a next leg, wait for that.
 * @param {Live} live
 * @returns {Live}
 */
export function useUnfoldingLive(live) {
  const shown = useUnfolding(live.header, live.frame);
  const { phase, timer, assisted, counted_score: counted } = live.frame;
  const moving = shown !== live.frame;
  const arrived = useMemo(() => performance.now(), [timer]);
  const countdown = useMemo(() => timer && { ...timer, ms: timer.ms + arrived - performance.now() }, [timer, moving]);
  if (!moving) return phase === "countdown" ? { ...live, frame: { ...shown, timer: countdown } } : live;
  const waiting =
    phase === "over" || phase === "countdown" ? { phase: /** @type {const} */ ("playing"), timer: null } : {};
  const score = assisted ? counted : shown.boards[0].stats.score;
  return { ...live, frame: { ...shown, ...waiting, result: null, counted_score: score } };
}
