import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { send } from "./live.js";
import { createRunner } from "./runner.js";
import { createStopwatch } from "./stopwatch.js";

/** @import { RealTime } from "../games/game" */
/** @import { Live } from "./live.js" */
/** @import { Keys } from "./protocol" */
/** @import { Scene } from "../shell/board.jsx" */

const TICK_MS = 8;

/**
 * Plays a person's real-time board in the browser, and sends each turn's keys as it ends.
 * @param {Live} live
 * @param {{ index: number, model: RealTime, tables: unknown, running: boolean }} how
 */
export function useTurns({ header, frame }, { index, model, tables, running }) {
  const board = frame.boards[index];
  const latest = useRef(board);
  latest.current = board;
  const [scene, setScene] = useState(/** @type {Scene} */ ({ view: board.view }));
  const [refusal, setRefusal] = useState(/** @type {Error | null} */ (null));

  const { clock, runner } = useMemo(() => {
    /** @param {Keys} turn */
    const report = (turn) =>
      send("keys", { board: index, ...turn }).catch((error) => {
        // The turns played on top of a refused one are refused too, and by then are already forgotten.
        if (!runner.awaits(turn) || latest.current.turn.length === 0) return;
        runner.restart(latest.current, clock.read());
        setScene(runner.scene());
        setRefusal(error);
      });
    const [clock, runner] = [createStopwatch(), createRunner(model, tables, report)];
    return { clock, runner };
  }, []);

  // A reconnect, an undo and a time-out each void what was played ahead, and so does the end of the match.
  const over = frame.phase === "over";
  const basis = useMemo(() => ({ fresh: true }), [header, board.version - board.step, frame.timeouts, over]);
  useLayoutEffect(() => {
    if (basis.fresh) runner.restart(board, clock.read());
    else runner.rebase(board, clock.read());
    basis.fresh = false;
    setScene(runner.scene());
  }, [board, basis]);

  useLayoutEffect(() => {
    clock.run(running);
    if (!running) return;
    const ticker = setInterval(() => runner.advance(clock.read()) && setScene(runner.scene()), TICK_MS);
    return () => clearInterval(ticker);
  }, [running]);

  /** @param {string} key */
  function press(key) {
    if (!clock.isRunning()) return false;
    const now = clock.read();
    const [moved, acted] = [runner.advance(now), runner.press(key, now)];
    if (moved || acted) setScene(runner.scene());
    return acted;
  }
  return { scene, press, refusal };
}
