import { useState } from "preact/hooks";
import { MiniBoard } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { Dialog } from "../shell/dialog.jsx";
import { capitalise } from "../shell/format.js";
import { parseSpec, withOption } from "../shell/spec.js";
import { recall } from "../shell/storage.js";
import { MazeEditor, ownMazeKey } from "./editor.jsx";

/** @import { Mazes } from "../games/game" */
/** @import { Options } from "../shell/spec.js" */

/** @param {{ kit: Mazes, options: Options, onPick: (options: Options) => void, onClose: () => void }} props */
function MazeDialog({ kit, options, onPick, onClose }) {
  const game = useGame();
  const builtIn = kit.builtIn(game.tables);
  const current = options[kit.option];
  const generated = kit.generator?.value;
  const chosen = current === generated ? undefined : current;
  const own = chosen && !(chosen in builtIn) ? chosen : recall(ownMazeKey(game.name));
  const [editing, setEditing] = useState(false);
  /** @param {string} maze */
  const rowsOf = (maze) => builtIn[maze] ?? kit.decode(maze);
  /** @param {string} maze */
  const optionsWith = (maze) => withOption(game.ui, options, kit.option, maze);
  /** @param {string} maze */
  function play(maze) {
    onClose();
    onPick(optionsWith(maze));
  }

  return (
    <Dialog title={editing ? "Maze editor" : "Mazes"} onClose={onClose}>
      {editing ? (
        <MazeEditor kit={kit} first={rowsOf(own ?? chosen ?? "")} optionsWith={optionsWith} onPlay={play} />
      ) : (
        <>
          <div class="mazes">
            {[...Object.keys(builtIn), ...(own ? [own] : [])].map((maze) => (
              <button key={maze} type="button" aria-pressed={maze === current} onClick={() => play(maze)}>
                <span aria-hidden="true">
                  <MiniBoard view={kit.preview(rowsOf(maze))} />
                </span>
                {maze in builtIn ? capitalise(maze) : "Your own"}
              </button>
            ))}
            {generated && (
              <button type="button" aria-pressed={generated === current} onClick={() => play(generated)}>
                <span class="surprise" aria-hidden="true">
                  ?
                </span>
                A new one each game
              </button>
            )}
          </div>
          <Button look="primary" icon="edit" onClick={() => setEditing(true)}>
            {own ? "Edit your own" : "Draw your own"}
          </Button>
        </>
      )}
    </Dialog>
  );
}

/**
 * Opens the game's mazes, and from there the editor.
 * @param {{ spec: string, onOpen?: () => void, onPick: (options: Options) => void }} props `spec` is the game on screen
 */
export function MazeButton({ spec, onOpen, onPick }) {
  const kit = useGame().ui.mazes;
  const [open, setOpen] = useState(false);
  if (!kit) return null;
  function show() {
    setOpen(true);
    onOpen?.();
  }
  return (
    <>
      <Button icon="maze" onClick={show}>
        Mazes
      </Button>
      {open && (
        <MazeDialog kit={kit} options={parseSpec(spec).options} onPick={onPick} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
