import { useEffect, useState } from "preact/hooks";
import { request } from "../net/api.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Advice, Attempt, Position, Review, Try } from "./review" */

/** @typedef {{ match: string, board: number, step: number }} Place */

const RETRY_MS = 2000;

/**
 * @param {Place} place
 * @returns {Promise<Position>}
 */
export const fetchReviewed = ({ match, board, step }) =>
  request(`/api/reviews/${match}/position?board=${board}&step=${step}`);

/**
 * @param {Place & Attempt} tried
 * @returns {Promise<Try>}
 */
export const sendTry = ({ match, ...tried }) => request(`/api/reviews/${match}/tries`, JSON.stringify(tried));

/**
 * @param {string} match
 * @returns {Promise<Advice>}
 */
export const fetchAdvice = (match) => request(`/api/matches/${match}/coach`, "{}");

/**
 * Whether asking again later may help: the server is out of reach or busy, or the match has yet to end.
 * @param {Refusal} refusal
 */
export const mayPass = ({ status }) => status === 0 || status === 409 || status >= 500;

/**
 * A seat's grades as they come in. The server works only while it is asked, so this asks until it is done.
 * @param {string} match
 * @param {number} seat
 */
export function useReview(match, seat) {
  const [review, setReview] = useState(/** @type {Review | null} */ (null));
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));

  useEffect(() => {
    let left = false;
    /** @param {Review | null} known */
    async function ask(known) {
      if (left) return;
      try {
        /** @type {Review} */
        const next = await request(`/api/reviews/${match}?seat=${seat}&start=${known?.grades.length ?? 0}`);
        // An undo has changed the end of the game.
        if (known && known.edition !== next.edition) return void ask(null);
        const grades = (known?.grades ?? []).concat(next.grades);
        // A restarted server is for a while behind what it has already sent.
        const whole = known && next.moves < grades.length ? known : { ...next, grades };
        setReview(whole);
        setError(null);
        if (!next.done) ask(whole);
      } catch (caught) {
        const refusal = /** @type {Refusal} */ (caught);
        setError(refusal);
        if (mayPass(refusal)) setTimeout(ask, RETRY_MS, known);
      }
    }
    ask(null);
    return () => {
      left = true;
    };
  }, [match, seat]);

  return { review, error };
}
