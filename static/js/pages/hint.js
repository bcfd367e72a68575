import { useRef, useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchDecision } from "../net/api.js";
import { CHAMPION } from "../shell/agents.jsx";

/** @import { Frame } from "../net/protocol" */

/**
 * The champion's opinion of the present position, once asked for.
 * @param {Frame} frame
 */
export function useHint({ match, boards: [board] }) {
  const [askedAt, setAskedAt] = useState(-1);
  // It is about the position on screen, which the server may not have reached yet.
  const ahead = useRef(0);
  const asked = askedAt === board.version;
  const answer = useAnswer(fetchDecision, asked ? { match, board: 0, step: board.step, agent: CHAMPION } : null);
  const ask = () => {
    setAskedAt(board.version + ahead.current);
    // After an undo, the same step can be another position.
    if (!asked) answer.retry();
  };
  return {
    ...answer,
    decision: asked && answer.fresh ? answer.value : null,
    waiting: asked && !answer.fresh && !answer.error,
    ask,
    ahead,
  };
}
