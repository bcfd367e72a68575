import { useEffect, useRef, useState } from "preact/hooks";
import { marksOf } from "../inspector/inspection.js";
import { useAnswer } from "../net/answer.js";
import { fetchDecision } from "../net/api.js";
import { send } from "../net/live.js";
import { CHAMPION } from "../shell/agents.jsx";
import { Button, ConfirmButton } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { capitalise, count, number } from "../shell/format.js";
import { useKeys } from "../shell/input.js";
import { startOf, useLaunch } from "../shell/launch.js";
import { complain, copyLink } from "../shell/messages.js";
import { Failure, Loading, Problem, Reconnecting, Veil } from "../shell/notice.jsx";
import { OptionFields, SEED, submitting } from "../shell/options.jsx";
import { OwnBoard } from "../shell/own-board.jsx";
import { link, setQuery, useQuery } from "../shell/query.js";
import { Score, useBest } from "../shell/score.jsx";
import { changedOptions, optionSettings, parseSpec } from "../shell/spec.js";

/** @import { Live } from "../net/live.js" */
/** @import { Boot, Frame } from "../net/protocol" */
/** @import { Options } from "../shell/spec.js" */

const SOLO_PLACE = { board: 0, player: 0 };
const MOVES_WORTH_KEEPING = 30;

/**
 * The champion's opinion of the present position, once asked for.
 * @param {Frame} frame
 */
function useHint({ match, boards: [board] }) {
  const [askedAt, setAskedAt] = useState(-1);
  const asked = askedAt === board.version;
  const answer = useAnswer(fetchDecision, asked ? { match, board: 0, step: board.step, agent: CHAMPION } : null);
  const ask = () => {
    setAskedAt(board.version);
    // After an undo, the same step can be another position.
    if (!asked) answer.retry();
  };
  return { ...answer, decision: asked && answer.fresh ? answer.value : null, ask };
}

/** @param {{ onStart: (settings: Options) => void }} props */
function GameOptions({ onStart }) {
  const { options } = useGame();
  const [draft, setDraft] = useState(useQuery());
  return (
    <details class="play-options">
      <summary>Options</summary>
      <form onSubmit={submitting(() => onStart(draft))}>
        <OptionFields schema={options} values={draft} onChange={setDraft} />
        <OptionFields schema={SEED} values={draft} onChange={setDraft} />
        <Button submit>Start with these options</Button>
      </form>
    </details>
  );
}

/** @param {{ frame: Frame, record: boolean, onAgain: () => void }} props */
function GameOver({ frame, record, onAgain }) {
  const { score, moves } = frame.boards[0].stats;
  return (
    <Veil title={record ? "A new best!" : "Game over"}>
      <p>
        {count(score, "point")} in {count(moves, "move")}
      </p>
      <div class="actions">
        <Button look="primary" icon="again" onClick={onAgain}>
          Play again
        </Button>
        <Button icon="search" href={link(`/match/${frame.match}`, { move: Math.max(frame.length - 10, 0) })}>
          Step through
        </Button>
      </div>
    </Veil>
  );
}

/** @param {{ live: Live, best: number, onStart: (settings?: Options) => void }} props */
function Solo({ live, best, onStart }) {
  const { title, ui } = useGame();
  const { frame } = live;
  const [board] = frame.boards;
  const over = frame.phase === "over";
  const bestBefore = useRef(best).current;
  const hint = useHint(frame);
  const undo = () => send("undo").catch(complain);
  useKeys({ KeyH: () => over || hint.ask(), KeyU: () => board.step > 0 && undo() });

  return (
    <div class="play" style={{ "--aspect": ui.aspect(board.view) }}>
      <div class="play-scores">
        <h1>{title}</h1>
        <Score label="Score" value={board.stats.score} showGain />
        <Score label="Best" value={best} />
      </div>
      <div class="play-board">
        <OwnBoard live={live} place={SOLO_PLACE} marks={hint.decision && marksOf(hint.decision)}>
          {over && <GameOver frame={frame} record={best > bestBefore} onAgain={() => onStart()} />}
        </OwnBoard>
      </div>
      <div class="play-side">
        <div class="actions">
          <Button icon="hint" disabled={over} onClick={hint.ask}>
            Hint
          </Button>
          <Button icon="undo" disabled={board.step === 0} onClick={undo}>
            Undo
          </Button>
          <ConfirmButton
            icon="plus"
            question="Give up?"
            needed={!over && board.step > MOVES_WORTH_KEEPING}
            onClick={() => onStart()}
          >
            New game
          </ConfirmButton>
        </div>
        <div class="play-status" role="status">
          {frame.assisted ? (
            <p class="faint">
              <span class="tag accent">Practice</span>{" "}
              {frame.counted_score
                ? `Only your first ${number(frame.counted_score)} points, made without help, count.`
                : "This game does not count towards your best."}
            </p>
          ) : (
            <p class="faint">A hint or an undo turns this game into practice.</p>
          )}
          {hint.decision && (
            <p>
              The champion would play <strong>{capitalise(hint.decision.chosen)}</strong>.
            </p>
          )}
        </div>
        <Problem {...hint} />
        <GameOptions onStart={onStart} />
        <Button look="quiet" icon="link" onClick={() => copyLink(`/match/${frame.match}`)}>
          Copy a link for spectators
        </Button>
      </div>
      <Reconnecting connected={live.connected} />
    </div>
  );
}

/** @param {{ boot: Boot }} props */
export function Play({ boot }) {
  const game = useGame();
  const query = useQuery();
  const { live, error, launch } = useLaunch();
  const ordinary = Object.keys(changedOptions(game.options, parseSpec(live?.header.game ?? "").options)).length === 0;
  const best = useBest(boot.best ?? 0, ordinary ? live?.frame.counted_score : 0);

  useEffect(() => {
    if (query.match) return;
    const start = startOf(game, query);
    const unchanged = start.game === game.name && !query.seed && !query.position;
    if (unchanged && boot.match) setQuery({ match: boot.match });
    else launch({ kind: "solo", ...start });
  }, []);

  const spectating = live !== null && (live.header.you === null || live.header.kind !== "solo");
  useEffect(() => {
    if (spectating) location.replace(`/match/${live.header.id}`);
  }, [spectating]);

  /** @param {Options} [chosen] */
  function startAgain(chosen = query) {
    const settings = { ...optionSettings(game.options, chosen), seed: chosen.seed, position: undefined };
    // Ending the old game keeps it from being resumed later. If that is lost, the new one still starts.
    if (live?.frame.phase !== "over") send("resign").catch(() => {});
    launch({ kind: "solo", ...startOf(game, settings) }, settings);
  }

  if (error) return <Failure error={error} />;
  if (!live || spectating) return <Loading />;
  return <Solo key={live.header.id} live={live} best={best} onStart={startAgain} />;
}
