import { useEffect, useRef, useState } from "preact/hooks";

/** @import { Refusal } from "./api.js" */

/**
 * @template T
 * @typedef {object} Answer
 * @property {T | null} value the latest answer, which is to an earlier request unless `fresh`
 * @property {Refusal | null} error why the present request failed
 * @property {boolean} fresh
 * @property {() => void} retry
 */

const UNANSWERED = { key: "", value: null, error: null };

/**
 * Keeps the answer to a changing request. One request is in flight at a time and only the newest follows it,
 * so scrubbing through a match cannot pile up searches on the server.
 * @template R, T
 * @param {(request: R) => Promise<T>} send
 * @param {R | null} request compared as JSON; null asks nothing
 * @returns {Answer<T>}
 */
export function useAnswer(send, request) {
  const key = JSON.stringify(request);
  const [answer, setAnswer] = useState(
    /** @type {{ key: string, value: T | null, error: Refusal | null }} */ (UNANSWERED),
  );
  const inFlight = useRef(false);

  useEffect(() => {
    if (request === null || inFlight.current || answer.key === key) return;
    inFlight.current = true;
    /** @param {typeof answer} next */
    const land = (next) => {
      inFlight.current = false;
      setAnswer(next);
    };
    send(request).then(
      (value) => land({ key, value, error: null }),
      (error) => land({ key, value: null, error }),
    );
  }, [key, answer]);

  const current = answer.key === key;
  return {
    value: answer.value,
    error: current ? answer.error : null,
    fresh: current && !answer.error,
    retry: () => setAnswer({ ...answer, key: "" }),
  };
}
