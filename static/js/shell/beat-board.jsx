import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useBeats } from "../net/beats.js";
import { isBetweenPeople } from "../net/live.js";
import { BoardView } from "./board.jsx";
import { Button } from "./button.jsx";
import { Countdown, ForfeitWarning } from "./clock.jsx";
import { useSounds } from "./commentary.js";
import { useGame } from "./context.js";
import { announce } from "./messages.js";
import { useClockwork } from "./real-time-board.jsx";
import { playNotes } from "./sound.js";

/** @import { OnBeat } from "../games/game" */
/** @import { Live } from "../net/live.js" */
/** @import { Board, Timer, View } from "../net/protocol" */
/** @import { OwnBoardProps } from "./own-board.jsx" */
/** @import { Pause } from "./pause.js" */

const GET_READY_MS = 2000;

/**
 * Coming back to a board on a beat. Alone, play goes on at once; a contest under way first counts the person in.
 * The server pauses by itself when steps stop coming, and that is picked up here. Two people are counted in by it.
 * @param {Live} live
 * @param {Pause} pause
 * @param {Board} board
 */
function useComeback({ header, frame, connected }, pause, board) {
  const [count, setCount] = useState(/** @type {Timer | null} */ (null));
  const isAlone = !isBetweenPeople(header);
  const isCountedIn = isAlone && header.seats.length > 1 && board.step > 0;
  const countIn = () => setCount((begun) => begun ?? { ms: GET_READY_MS, of: GET_READY_MS });

  const phase = useRef(frame.phase);
  useLayoutEffect(() => {
    if (isAlone && phase.current === "playing" && frame.phase === "paused" && !pause.held) {
      pause.hold();
      if (isCountedIn) countIn();
    }
    phase.current = frame.phase;
  }, [frame.phase]);

  const mayGoOn = pause.held && connected && !document.hidden;
  useEffect(() => {
    if (!count) return;
    if (!mayGoOn) return setCount(null);
    const timer = setTimeout(pause.resume, count.ms);
    return () => clearTimeout(timer);
  }, [count, mayGoOn]);
  return { count: mayGoOn ? count : null, resume: isCountedIn ? countIn : pause.resume };
}

/**
 * Steps come too fast to read out, so a screen reader hears only those that the game has words for, and the
 * whole board whenever it stands still.
 * @param {Board} board
 * @param {View} shown the board as its player has it, which may hide something
 * @param {boolean} held
 */
function useNews({ view, last, step }, shown, held) {
  const { ui } = useGame();
  useEffect(() => {
    const news = held ? ui.describe(shown) : last && ui.narrate(view, last.events);
    if (news) announce(news);
  }, [step, held]);
}

/**
 * A board that moves on a beat. What it says while it waits keeps clear of the player, who must see where to go.
 * @param {OwnBoardProps & { model: OnBeat }} props
 */
export function BeatBoard({ live, place, pause, marks, ahead, model, children }) {
  const { ui, tables } = useGame();
  const { header, frame, connected } = live;
  const { held, running } = pause;
  const confirmed = frame.boards[place.board];
  const { scene, steer, rest, refusal } = useBeats(live, { place, model, tables, running });
  const { count, resume } = useComeback(live, pause, confirmed);
  const begun = useClockwork({ ...pause, resume }, confirmed, refusal);
  if (ahead) ahead.current = scene.unconfirmed;
  useSounds(scene);
  useNews(confirmed, scene.view, held);
  useLayoutEffect(() => {
    if (running && confirmed.last) playNotes(model.lateSound?.(scene.view, confirmed.last.events) ?? []);
  }, [confirmed.step]);

  /** @param {string} key */
  function press(key) {
    steer(key, held || frame.phase === "countdown");
    if (held) resume();
  }

  const isToBegin = frame.phase === "countdown" && confirmed.step === 0;
  const timer = count ?? (isToBegin && !held ? frame.timer : rest);
  const invitation = header.layout === "legs" ? `Leg ${place.board + 1}` : "Ready?";
  const side = model.quietSide(scene.view, place.player);
  return (
    <model.Controls press={press} running={running}>
      <BoardView
        ui={ui}
        scene={scene}
        confirmed={confirmed}
        ms={confirmed.beat?.tick}
        marks={scene.unconfirmed === 0 ? marks : null}
      >
        {timer && (
          <div class={`prompt counting ${side} ${timer === rest ? "after-a-look" : ""}`}>
            <Countdown timer={timer} />
            <p role="status">Get ready</p>
          </div>
        )}
        {held && !count && (
          <div class={`prompt ${side}`}>
            <h2>{begun ? "Paused" : invitation}</h2>
            <Button look="primary" icon="play" disabled={!connected} onClick={resume}>
              {begun ? "Resume" : "Start"}
            </Button>
            <model.Guide player={place.player} begun={confirmed.step > 0} />
            {header.seats.length > 1 && frame.phase === "paused" && <ForfeitWarning live={live} />}
          </div>
        )}
        {children}
      </BoardView>
    </model.Controls>
  );
}
