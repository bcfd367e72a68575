import { useState } from "preact/hooks";
import { usePolled } from "../net/polled.js";

/**
 * A polled table, and a way to ask for it at once.
 * @param {string} path
 * @param {number} ms
 */
export function useTable(path, ms) {
  const [round, setRound] = useState(0);
  // A new path restarts the polling, and what follows the # is never sent.
  return { ...usePolled(`${path}#${round}`, ms), refresh: () => setRound((last) => last + 1) };
}
