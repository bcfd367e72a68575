import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchPosition } from "../net/api.js";
import { socket } from "../net/live.js";
import { BoardView } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { number } from "../shell/format.js";
import { Portrait } from "../shell/portrait.jsx";
import { createReel, moveMs } from "../shell/reel.js";

/** @import { Shot } from "../net/channels" */
/** @import { Exhibition as Clip, Run } from "../net/training" */

/**
 * Plays a run's clips as they come, a board at a time.
 * @param {string | undefined} run
 * @param {boolean} held
 */
function useShot(run, held) {
  const [shown, setShown] = useState(/** @type {{ board: Shot, clip: Clip } | null} */ (null));
  useEffect(() => {
    if (!run || held) return;
    const reel = createReel(setShown);
    /** @param {Clip} clip */
    const onClip = (clip) => clip.run === run && reel.add(clip);
    socket.on("exhibition", onClip);
    return () => {
      reel.stop();
      socket.off("exhibition", onClip);
    };
  }, [run, held]);
  return shown?.clip.run === run ? shown : null;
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
  const ms = shot ? moveMs(ui, shot.board) : 0;
  const [{ key, label }] = ui.stats;

  return (
    <section class="exhibition" aria-label="The agent at play" style={{ "--aspect": ui.aspect(view) }}>
      <div class="board-head">
        <Portrait face={!shot ? "asleep" : run?.state === "diverged" ? "dizzy" : "agent"} />
        <h2>
          {shot ? `Checkpoint ${shot.clip.checkpoint}` : run?.checkpoints.length ? "The agent" : "Untrained"}
          <small>{shot ? `the latest, in game ${number(shot.clip.game)}` : "waiting to play"}</small>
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
