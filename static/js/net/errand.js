import { useState } from "preact/hooks";

/** @import { Refusal } from "./api.js" */

/** Runs one request at a time, and keeps the reason why the last one failed. */
export function useErrand() {
  const [running, setRunning] = useState(false);
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  /** @param {() => Promise<unknown>} errand */
  async function run(errand) {
    if (running) return;
    setRunning(true);
    setError(null);
    await errand().catch(setError);
    setRunning(false);
  }
  return { run, running, error };
}
