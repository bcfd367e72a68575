import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchPosition } from "../net/api.js";
import { socket } from "../net/live.js";
import { BoardView } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { number } from "../shell/format.js";
import { Portrait } from "../shell/portrait.jsx";

/** @import { Board } from "../net/protocol" */
/** @import { Exhibition as Clip, Run } from "../net/training" */

/** @typedef {{ board: Board, ms: number, checkpoint: number, game: number }} Shot one board of a clip */

/**
 * Plays a run's clips as they come, a board at a time.
 * @param {string | undefined} run
 * @param {boolean} held
 */
function useShot(run, held) {
  const [shown, setShown] = useState(/** @type {Shot & { run: string } | null} */ (null));
  useEffect(() => {
    if (!run || held) return;
    /** @type {Shot[]} */
    let waiting = [];
    let timer = 0;
    const advance = () => {
      const shot = waiting.shift();
      timer = shot ? setTimeout(advance, shot.ms) : 0;
      if (shot) setShown({ ...shot, run });
    };
    /** @param {Clip} clip */
    const onClip = ({ boards, ms, ...clip }) => {
      if (clip.run !== run) return;
      // A tab that has fallen behind skips ahead.
      const shots = boards.map((board) => ({ ...clip, board, ms: ms / boards.length }));
      waiting = [...waiting.slice(-2 * Math.max(boards.length, 2)), ...shots];
      if (!timer) advance();
    };
    socket.on("exhibition", onClip);
    return () => {
      clearTimeout(timer);
      socket.off("exhibition", onClip);
    };
  }, [run, held]);
  return shown?.run === run ? shown : null;
}

/**
 * The board on which a run's latest checkpoint plays. Until one does, it shows how the game starts.
 * @param {{ run: Run | undefined, game: string }} props `game` is a spec
 */
export function Exhibition({ run, game }) {
  const { ui } = useGame();
  const [held, setHeld] = useState(false);
  useEffect(() => setHeld(false), [run?.id]);
  const shot = useShot(run?.id, held);
  const opening = useAnswer(fetchPosition, { game }).value?.board;
  const board = shot?.board ?? opening;
  const view = board?.view ?? ui.poster;
  // On a beat, or in stages, a move fills the time until the next.
  const ms = !shot?.board.last ? 0 : ui.onBeat || ui.stages ? shot.ms : Math.min(shot.ms, ui.moveMs);
  const [{ key, label }] = ui.stats;

  return (
    <section class="exhibition" aria-label="The agent at play" style={{ "--aspect": ui.aspect(view) }}>
      <div class="board-head">
        <Portrait face={!shot ? "asleep" : run?.state === "diverged" ? "dizzy" : "agent"} />
        <h2>
          {shot ? `Checkpoint ${shot.checkpoint}` : run?.checkpoints.length ? "The agent" : "Untrained"}
          <small>{shot ? `the latest, in game ${number(shot.game)}` : "waiting to play"}</small>
        </h2>
        <dl>
          <div>
            <dt>{label}</dt>
            <dd>{number(shot?.board.stats[key] ?? 0)}</dd>
          </div>
        </dl>
        <Button
          look="quiet"
          icon={held ? "play" : "pause"}
          label={held ? "Let the board play" : "Hold the board still"}
          disabled={!shot}
          onClick={() => setHeld(!held)}
        />
      </div>
      <div class="exhibition-room">{board && <BoardView ui={ui} scene={board} ms={ms} />}</div>
    </section>
  );
}
