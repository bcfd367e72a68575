/** Whole milliseconds, counted only while it runs. */
export function createStopwatch() {
  let banked = 0;
  /** @type {number | null} */
  let since = null;
  const read = () => banked + (since === null ? 0 : Math.floor(performance.now() - since));
  return {
    read,
    isRunning: () => since !== null,
    /** @param {boolean} running */
    run(running) {
      banked = read();
      since = running ? performance.now() : null;
    },
  };
}
