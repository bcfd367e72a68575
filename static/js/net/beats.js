import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { send } from "./live.js";
import { createMetronome } from "./metronome.js";
import { createStopwatch } from "./stopwatch.js";

/** @import { OnBeat } from "../games/game" */
/** @import { Live } from "./live.js" */
/** @import { Step } from "./protocol" */

const POLL_MS = 4;

/**
 * Keeps the beat of a person's board in the browser, and sends a step on each.
 * @param {Live} live
 * @param {{ place: { board: number, player: number }, model: OnBeat, tables: unknown, running: boolean }} how
 */
export function useBeats({ header, frame }, { place, model, tables, running }) {
  const board = frame.boards[place.board];
  const latest = useRef(board);
  latest.current = board;
  const strict = frame.attendance.allowance !== null;
  const [refusal, setRefusal] = useState(/** @type {Error | null} */ (null));

  const { clock, metronome } = useMemo(() => {
    /** @param {Step} step */
    const report = (step) =>
      send("step", { board: place.board, ...step }).catch((error) => {
        // The steps played on top of a refused one are refused too, and by then are already forgotten.
        if (!metronome.awaits(step)) return;
        restart(strict ? null : clock.read());
        setRefusal(error);
      });
    const metronome = createMetronome(model, { player: place.player, tables, board, strict }, report);
    return { clock: createStopwatch(), metronome };
  }, []);
  const [scene, setScene] = useState(metronome.scene);

  /** @param {number | null} now */
  function restart(now) {
    metronome.restart(latest.current, now);
    setScene(metronome.scene());
  }

  // Whatever was on its way when the connection dropped is lost.
  const basis = useMemo(() => ({ fresh: true }), [header]);
  useLayoutEffect(() => {
    if (basis.fresh) restart(clock.read());
    else metronome.rebase(board);
    basis.fresh = false;
    setScene(metronome.scene());
  }, [board, basis]);

  // The server takes up a strict beat afresh after each pause, and forgets the steps that were waiting.
  const counting = frame.phase === "countdown";
  useLayoutEffect(() => {
    if (strict && (running || counting)) restart(clock.read());
  }, [running, counting]);

  useLayoutEffect(() => {
    clock.run(running);
    if (!running) return;
    const poll = setInterval(() => metronome.advance(clock.read()) && setScene(metronome.scene()), POLL_MS);
    return () => clearInterval(poll);
  }, [running]);

  /**
   * @param {string} key
   * @param {boolean} afresh
   */
  function steer(key, afresh) {
    metronome.steer(key, clock.read(), afresh || !clock.isRunning());
    setScene(metronome.scene());
  }

  const rest = useMemo(() => {
    const ms = scene.restsUntil === null || !running ? 0 : scene.restsUntil - clock.read();
    return ms > 0 ? { ms, of: ms } : null;
  }, [scene.restsUntil, running]);
  return { scene, steer, rest, refusal };
}
