import { useMemo, useState } from "preact/hooks";
import { useInspection } from "../inspector/inspection.js";
import { useAnswer } from "../net/answer.js";
import { useGame } from "../shell/context.js";
import { useQuery } from "../shell/query.js";
import { fetchReviewed, sendTry } from "./api.js";
import { asSeenBy, marksOfMoves } from "./marks.js";

/** @import { Attempt, Examiner, Grade } from "./review" */

/** @typedef {ReturnType<typeof useStudy>} Study */
/** @typedef {{ at: string, mode: "looking" | "retrying" | "revealed", attempt: Attempt | null }} Progress */

/** @param {{ board: number, step: number }} place */
const keyOf = ({ board, step }) => `${board} ${step}`;

/**
 * One graded move under study: looked at, tried again, or explained. The agent's opinion is not even fetched
 * until it is asked for or a try has found the best move, so nothing can give it away.
 * @param {string} match
 * @param {Grade} grade
 * @param {Examiner} examiner
 */
export function useStudy(match, grade, { agent }) {
  const game = useGame();
  const { answers } = useQuery();
  const place = { match, board: grade.board, step: grade.step };
  /** @type {Progress} */
  const untouched = { at: keyOf(grade), mode: answers ? "revealed" : "looking", attempt: null };
  const [latest, setProgress] = useState(/** @type {Progress | null} */ (null));
  const { mode, attempt } = latest?.at === untouched.at ? latest : untouched;

  const position = useAnswer(async (asked) => ({ ...(await fetchReviewed(asked)), player: grade.player }), place);
  const board = useMemo(() => {
    const found = position.value;
    return found && { ...found.board, view: asSeenBy(game, found.board.view, found.player) };
  }, [position.value]);
  const played = position.fresh ? board?.choices.find(({ action }) => action === grade.action) : undefined;

  const trial = useAnswer(sendTry, attempt && { ...place, ...attempt });
  const tried = attempt && trial.fresh ? trial.value : null;
  const isRevealed = mode === "revealed" || tried?.verdict === "best";
  const inspection = useInspection(isRevealed ? { ...place, agent } : null);
  const decision = isRevealed && inspection.focused.fresh ? inspection.focused.value : null;

  const ownMarks = played ? marksOfMoves(grade.player, { ...played, loss: grade.loss }, tried) : null;
  /** The props of the board. Of the agent's candidates, only those being talked about are drawn. */
  function boardProps() {
    const scene = { view: board?.view };
    if (!decision || !played) return { scene, marks: ownMarks };
    const shown = inspection.boardProps(scene);
    const candidates = shown.marks?.candidates.filter((mark) => mark.chosen || mark.playedInstead || mark.pointed);
    return { ...shown, marks: shown.marks && { ...shown.marks, candidates: candidates ?? [] } };
  }

  return {
    position,
    board,
    played,
    tried,
    inspection,
    decision,
    isRevealed,
    boardProps,
    error: position.error ?? trial.error ?? inspection.focused.error,
    askAgain() {
      for (const { error, retry } of [position, trial, inspection.focused]) if (error) retry();
    },
    isRetrying: mode === "retrying",
    /** Whether the board is taking a move. */
    isSteering: mode === "retrying" && attempt === null && played !== undefined,
    /** @param {Grade} [other] another move to retry, as it comes on screen */
    retry: (other = grade) => setProgress({ at: keyOf(other), mode: "retrying", attempt: null }),
    /** @param {Attempt} made */
    makeTry: (made) => setProgress({ ...untouched, mode: "retrying", attempt: made }),
    reveal: () => setProgress({ ...untouched, mode: "revealed", attempt }),
    leave: () => setProgress(null),
  };
}
