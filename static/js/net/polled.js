import { useEffect, useState } from "preact/hooks";
import { useTabShown } from "../shell/attention.js";
import { request } from "./api.js";

/** @import { Refusal } from "./api.js" */

/**
 * Asks for a path again and again, but not from a hidden tab. The last answer outlasts a failure, and a change of path.
 * @param {string | null} path null asks nothing
 * @param {number} ms between an answer and the next request
 * @returns {{ value: any, error: Refusal | null, refresh: () => void }} `refresh` asks at once
 */
export function usePolled(path, ms) {
  const [polled, setPolled] = useState({ value: null, error: null });
  const [round, setRound] = useState(0);
  const asked = useTabShown() ? path : null;
  useEffect(() => {
    if (asked === null) return;
    let [left, timer] = [false, 0];
    const ask = async () => {
      const news = await request(asked).then(
        (value) => ({ value, error: null }),
        (error) => ({ error }),
      );
      if (left) return;
      setPolled((before) => ({ ...before, ...news }));
      timer = setTimeout(ask, Math.max(ms, news.error?.retryMs ?? 0));
    };
    ask();
    return () => {
      left = true;
      clearTimeout(timer);
    };
  }, [asked, ms, round]);
  return { ...polled, refresh: () => setRound((last) => last + 1) };
}
