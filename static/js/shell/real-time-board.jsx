import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { socket } from "../net/live.js";
import { server } from "../net/server.js";
import { useTurns } from "../net/turns.js";
import { BoardView } from "./board.jsx";
import { Button } from "./button.jsx";
import { ForfeitWarning } from "./clock.jsx";
import { useNarration, useSounds } from "./commentary.js";
import { useGame } from "./context.js";
import { sentence } from "./format.js";
import { PAGE_KEYS, useKeys } from "./input.js";
import { toast } from "./messages.js";
import { Veil } from "./notice.jsx";
import { playNotes } from "./sound.js";
import { recall, remember } from "./storage.js";

/** @import { RealTime } from "../games/game" */
/** @import { Board } from "../net/protocol" */
/** @import { OwnBoardProps } from "./own-board.jsx" */
/** @import { Pause } from "./pause.js" */

const RESULT_MS = 250;

/** @param {string} game */
export const knowsControls = (game) => recall(`played.${game}`) !== null;

/**
 * A turn that crosses the end of the match is refused too. That needs no notice, so the result gets time to come.
 * Nor does one that was lost with the connection, which has a notice of its own.
 * @param {Error | null} refusal
 * @param {boolean} unfinished
 */
function useRefusalNotice(refusal, unfinished) {
  const matters = useRef(unfinished);
  matters.current = unfinished;
  useEffect(() => {
    if (!refusal || !socket.connected || server.isRestarting) return;
    const timer = setTimeout(() => matters.current && toast(sentence(refusal.message)), RESULT_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
}

/**
 * What every board that runs by itself needs: the keys that pause it, and a word when the server refuses a move.
 * Returns whether play has begun.
 * @param {Pause} pause
 * @param {Board} board
 * @param {Error | null} refusal
 */
export function useClockwork({ held, holdable, running, hold, resume }, board, refusal) {
  const { name } = useGame();
  useRefusalNotice(refusal, holdable);
  const begun = useRef(false);
  begun.current ||= running || board.step > 0;
  useLayoutEffect(() => {
    if (!running) return;
    remember(`played.${name}`, "true");
    // The first sound of a page is slow to start, which must not fall on the first key.
    playNotes([{ pitch: 12, ms: 140, volume: 0.6 }]);
  }, [running]);
  useKeys({ [PAGE_KEYS.pause]: (event) => event.repeat || (held ? resume() : hold()), Escape: hold });
  return begun.current;
}

/**
 * A board that moves by the clock. While it is held, it shows the controls and waits for one of them.
 * @param {OwnBoardProps & { model: RealTime }} props
 */
export function RealTimeBoard({ live, place, pause, marks, ahead, model, children }) {
  const { ui, tables } = useGame();
  const { header, frame, connected } = live;
  const { held, running } = pause;
  const confirmed = frame.boards[place.board];
  const { scene, press, refusal } = useTurns(live, { index: place.board, model, tables, running });
  const unconfirmed = (scene.step ?? confirmed.stats.moves) - confirmed.stats.moves;
  if (ahead) ahead.current = unconfirmed;
  const begun = useClockwork(pause, confirmed, refusal);
  useSounds(scene);
  useNarration(confirmed, false);

  return (
    <model.Controls press={press} running={running} onWake={held ? pause.resume : undefined}>
      <BoardView ui={ui} scene={scene} confirmed={confirmed} marks={unconfirmed === 0 ? marks : null}>
        {held ? (
          <Veil>
            <h2>{begun ? "Paused" : "Ready?"}</h2>
            <model.Guide />
            <Button look="primary" icon="play" disabled={!connected} onClick={pause.resume}>
              {begun ? "Resume" : "Start"}
            </Button>
            <small class="with-keys">
              Or press any of these keys. <kbd>P</kbd> pauses.
            </small>
            {header.seats.length > 1 && frame.phase === "paused" && <ForfeitWarning live={live} />}
          </Veil>
        ) : (
          children
        )}
      </BoardView>
    </model.Controls>
  );
}
