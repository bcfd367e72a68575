import { useRef } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchPosition } from "../net/api.js";
import { CHAMPION } from "../shell/agents.jsx";
import { BoardView } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { Problem } from "../shell/notice.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { useInspection } from "./inspection.js";
import { Inspector, PreviewTag } from "./inspector.jsx";
import { CarryOn } from "./tools.jsx";

/** @import { Header } from "../net/protocol" */

/**
 * A position to edit, by its board or as text, with agents' opinions of it. The server checks every change,
 * and the last valid position stays on the board.
 * @param {{ header: Header, text: string }} props
 */
export function Workbench({ header, text }) {
  const { ui } = useGame();
  const { coach = CHAMPION } = useQuery();
  const checked = useAnswer(fetchPosition, { game: header.game, position: text });
  const lastValid = useRef(checked.value);
  lastValid.current = checked.value ?? lastValid.current;
  const valid = lastValid.current;

  const place = valid && { game: header.game, position: valid.text };
  const playable = valid !== null && valid.board.turn.length > 0;
  const inspection = useInspection(place && playable ? { ...place, agent: coach } : null);
  // An empty setting would close the editor.
  const change = (/** @type {string} */ next) => setQuery({ edit: next || " " });

  return (
    <div class="theatre">
      <h1 class="unseen">Edit the position</h1>
      <div class="stage">
        {valid && (
          <div class="workbench" style={{ "--aspect": ui.aspect(valid.board.view) }}>
            <ui.Editor text={valid.text} view={valid.board.view} onChange={change}>
              <BoardView ui={ui} {...inspection.boardProps({ view: valid.board.view })}>
                <PreviewTag inspection={inspection} />
              </BoardView>
            </ui.Editor>
          </div>
        )}
      </div>
      <aside class="panel" aria-label="Position">
        <div class="panel-scroll">
          <label class="position-text">
            <strong>Edit the position</strong>
            <textarea
              rows={Math.min(Math.max(text.split("\n").length, 6), 12)}
              spellcheck={false}
              aria-invalid={checked.error !== null}
              value={text}
              onInput={(event) => change(event.currentTarget.value)}
            />
          </label>
          <Problem {...checked} />
          {playable ? (
            <Inspector inspection={inspection} mover={null} />
          ) : (
            valid && <p class="idle">Nobody can move from here.</p>
          )}
        </div>
        <div class="tools">
          <Button icon="back" onClick={() => setQuery({ edit: null })}>
            Back to the match
          </Button>
          {place && <CarryOn header={header} place={place} agent={coach} disabled={!playable || !checked.fresh} />}
        </div>
      </aside>
    </div>
  );
}
