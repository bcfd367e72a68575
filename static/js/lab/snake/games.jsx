import { useEffect, useState } from "preact/hooks";
import { ui } from "../../games/snake/index.js";
import { BoardView } from "../../shell/board.jsx";
import { Button } from "../../shell/button.jsx";
import { count } from "../../shell/format.js";
import { reducedMotion } from "../../shell/theme.js";
import { useLab } from "../ask.js";

/** @import { Answer } from "../../net/answer.js" */
/** @import { GameUi } from "../../games/game" */
/** @import { Games, Side } from "./shapes" */

const MOVE_MS = 220;
const REST_MOVES = 6;
const SETTLING_MS = 700;
/** @type {{ side: Side, title: string }[]} */
const PLAYERS = [
  { side: "planner", title: "Value iteration" },
  { side: "learner", title: "Q-learning" },
];

/**
 * A game each, round and round. While the lesson keeps changing, a new pair waits for this pair to end.
 * @param {{ lesson: object }} props
 */
export function Playing({ lesson }) {
  const [played, setPlayed] = useState(lesson);
  const [playing, setPlaying] = useState(!reducedMotion());
  /** @type {Answer<Games>} */
  const { value: games } = useLab("snake", "play", played);
  const [place, setPlace] = useState({ games, move: 0 });
  const move = place.games === games ? place.move : 0;

  useEffect(() => {
    const timer = setTimeout(setPlayed, SETTLING_MS, lesson);
    return () => clearTimeout(timer);
  }, [JSON.stringify(lesson)]);

  useEffect(() => {
    if (!games || !playing) return;
    const next = (move + 1) % (Math.max(games.planner.length, games.learner.length) + REST_MOVES);
    if (next === 0) setPlayed(lesson);
    const timer = setTimeout(setPlace, MOVE_MS, { games, move: next });
    return () => clearTimeout(timer);
  }, [games, move, playing]);

  return (
    <section class="lab-panel snake-games" aria-label="Both playing">
      <header>
        <h2>Both playing{games && `, after ${count(games.moves, "move")}`}</h2>
        <Button
          look="quiet"
          icon={playing ? "pause" : "play"}
          label={playing ? "Hold the games" : "Play the games"}
          onClick={() => setPlaying(!playing)}
        />
      </header>
      {games &&
        PLAYERS.map(({ side, title }) => {
          const scene = games[side][Math.min(move, games[side].length - 1)];
          const ending = scene.view.over && (ui.won?.(scene.view) ? ", and won" : ", and crashed");
          return (
            <figure key={side}>
              <BoardView ui={/** @type {GameUi} */ (ui)} scene={scene} ms={MOVE_MS} />
              <figcaption>
                {title}: <b>{scene.eaten}</b> fruit{ending}
              </figcaption>
            </figure>
          );
        })}
    </section>
  );
}
