import { useMemo, useRef } from "preact/hooks";
import { loadGameUi } from "../games/registry.js";
import { useAnswer } from "../net/answer.js";
import { useChannel } from "../net/channel.js";
import { useInSight } from "./attention.js";
import { BoardView } from "./board.jsx";
import { Button } from "./button.jsx";
import { GameContext } from "./context.js";
import { number } from "./format.js";
import { Portrait } from "./portrait.jsx";
import { moveMs } from "./reel.js";
import { useShared } from "./shared.js";
import { recall, remember } from "./storage.js";
import { accentOf, reducedMotion } from "./theme.js";

/** @import { Reception } from "../net/channel.js" */

/** @type {Record<Reception, string>} */
const WORDS = { waiting: "Tuning in…", preparing: "Warming up…", live: "", lost: "Reconnecting…" };

/** @type {Set<(paused: boolean) => void>} */
const listeners = new Set();
let arePaused = (recall("live-boards") ?? (reducedMotion() ? "paused" : "playing")) === "paused";
const usePaused = () => useShared(() => arePaused, listeners);

function togglePause() {
  arePaused = !arePaused;
  remember("live-boards", arePaused ? "paused" : "playing");
  for (const tell of listeners) tell(arePaused);
}

/**
 * Pauses every live board, and this browser remembers it. Under reduced motion they begin paused.
 * @param {{ short?: boolean }} props `short` shows only the icon
 */
export function PauseBoards({ short }) {
  const paused = usePaused();
  const words = paused ? "Let the agents play" : "Pause the agents";
  return (
    <Button look="quiet" icon={paused ? "play" : "pause"} label={short ? words : undefined} onClick={togglePause}>
      {!short && <span>{words}</span>}
    </Button>
  );
}

/** @param {Parameters<typeof LiveBoard>[0]} props */
function Tuned({ game, href, label, paused }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const pausedByVisitor = usePaused();
  const still = paused ?? pausedByVisitor;
  const inSight = useInSight(element);
  const { about, shown, reception } = useChannel(game, inSight && !still);
  const ui = useAnswer(loadGameUi, game).value;
  const context = useMemo(() => about && ui && { ...about, ui }, [about, ui]);
  const { board, clip } = (context && shown) ?? {};
  const view = board?.view ?? ui?.poster;
  const status = still ? "Paused" : WORDS[reception] || (board?.turn.length === 0 ? "Finished" : "");
  const Stage = href ? "a" : "div";

  return (
    <figure
      ref={element}
      class="live-board"
      data-step={board?.step}
      style={ui ? { ...accentOf(ui), "--aspect": ui.aspect(view) } : undefined}
    >
      <Stage class="live-stage" href={href} tabIndex={href ? -1 : undefined} aria-label={href && (label ?? game)}>
        {ui && (
          <GameContext.Provider value={context}>
            {/* A painter takes its tables once, and the poster's has none. */}
            <BoardView key={Boolean(board)} ui={ui} scene={board ?? { view }} ms={board ? moveMs(ui, board) : 260} />
          </GameContext.Provider>
        )}
      </Stage>
      <figcaption>
        <Portrait face={clip?.player.rung ?? "asleep"} />
        <span class="live-player" title={clip?.player.blurb}>
          {clip && <b>{clip.player.name}</b>} <small class={clip && !status ? "on-air" : ""}>{status || "Live"}</small>
        </span>
        {ui && board && (
          <span class="live-score">
            <b>{number(board.stats[ui.stats[0].key])}</b> <small>{ui.stats[0].label}</small>
          </span>
        )}
      </figcaption>
    </figure>
  );
}

/**
 * An agent at play on a game's shared stream, with its name and score. It fills the box that it is given, or else
 * is square, and it follows the stream only while it is in sight.
 * @param {object} props
 * @param {string} props.game a name
 * @param {string} [props.href] where a click on the board leads
 * @param {string} [props.label] that link's name
 * @param {boolean} [props.paused] overrules the visitor's `PauseBoards`
 */
export const LiveBoard = (props) => <Tuned key={props.game} {...props} />;
