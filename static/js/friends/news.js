import { useEffect, useState } from "preact/hooks";
import { request } from "../net/api.js";

/** @import { Refusal } from "../net/api.js" */

const EVERY_MS = 1000;
const EAGER_MS = 600_000; // after which a page has probably been left open
const SELDOM_MS = 5000;

/**
 * Asks after an invitation until it has led to a match, or is gone. A hidden tab asks too: its person may be
 * in a chat app, waiting to be called.
 * @template {{ match: string | null }} T
 * @param {string} path
 * @param {T} first
 */
export function useNews(path, first) {
  const [news, tell] = useState(first);
  const [failure, setFailure] = useState(/** @type {Refusal | null} */ (null));
  const [since] = useState(Date.now);
  useEffect(() => {
    if (news.match || failure?.status === 404) return;
    let outdated = false;
    const ask = () =>
      request(path).then(
        (answer) => {
          if (outdated) return;
          tell(answer);
          setFailure(null);
        },
        (refusal) => outdated || setFailure(refusal),
      );
    const timer = setTimeout(ask, Date.now() - since < EAGER_MS ? EVERY_MS : SELDOM_MS);
    return () => {
      outdated = true;
      clearTimeout(timer);
    };
  }, [news, failure]);
  return { news, tell, failure };
}
