import { useState } from "preact/hooks";
import { marksOf } from "../inspector/inspection.js";
import { MazeButton } from "../mazes/picker.jsx";
import { runsByItself, send } from "../net/live.js";
import { NicknameOffer } from "../players/stake.jsx";
import { ReviewButton } from "../review/button.jsx";
import { Coach } from "../review/coach.jsx";
import { copyLink } from "../share/links.jsx";
import { Button, ConfirmButton } from "../shell/button.jsx";
import { PauseButton, PlayTime } from "../shell/clock.jsx";
import { useGame } from "../shell/context.js";
import { capitalise, count, duration, number } from "../shell/format.js";
import { PAGE_KEYS, useKeys } from "../shell/input.js";
import { complain } from "../shell/messages.js";
import { Problem, Reconnecting, Veil } from "../shell/notice.jsx";
import { OptionFields, SEED, submitting } from "../shell/options.jsx";
import { OwnBoard } from "../shell/own-board.jsx";
import { usePause } from "../shell/pause.js";
import { PresetSwitch, SpeedSwitch } from "../shell/presets.jsx";
import { link, useQuery } from "../shell/query.js";
import { Figure, Score } from "../shell/score.jsx";
import { useUnfoldingLive } from "../shell/unfolding.js";
import { Viewers } from "../spectate/viewers.jsx";
import { useHint } from "./hint.js";
import { useRecord } from "./record.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Live } from "../net/live.js" */
/** @import { Frame } from "../net/protocol" */
/** @import { Options } from "../shell/spec.js" */
/** @import { SoloRecord } from "./record.js" */

const SOLO_PLACE = { board: 0, player: 0 };
const MOVES_WORTH_KEEPING = 30;

/** @param {{ mistake: Refusal | null, onStart: (settings: Options) => void, onOpen: () => void }} props */
function GameOptions({ mistake, onStart, onOpen }) {
  const { options, ui } = useGame();
  const [draft, setDraft] = useState(useQuery());
  return (
    <details class="play-options" onToggle={(event) => event.currentTarget.open && onOpen()}>
      <summary>{ui.Settings ? "Controls and options" : "Options"}</summary>
      {ui.Settings && <ui.Settings />}
      <form onSubmit={submitting(() => onStart(draft))}>
        <OptionFields schema={options} clashes={ui.clashes} values={draft} onChange={setDraft} />
        <OptionFields schema={SEED} values={draft} onChange={setDraft} />
        <Button submit>Start with these options</Button>
        <Problem error={mistake} />
      </form>
    </details>
  );
}

/** @param {{ frame: Frame }} props */
const LookBack = ({ frame }) => (
  <>
    <ReviewButton match={frame.match} />
    <Button icon="search" href={link(`/match/${frame.match}`, { move: Math.max(frame.length - 10, 0) })}>
      Step through
    </Button>
  </>
);

/**
 * The game's campaign, if this level has a goal.
 * @param {Live} live
 */
function useGoal({ frame }) {
  const { campaign } = useGame().ui;
  return campaign?.hasGoal(frame.boards[0].view) ? campaign : null;
}

/** @param {{ live: Live, record: SoloRecord, onAgain: () => void }} props */
function GameOver({ live: { header, frame }, record, onAgain }) {
  useKeys({ Enter: onAgain });
  const [{ view, stats }] = frame.boards;
  const { score, moves } = stats;
  const { name } = useGame();
  const otherwise = record.broken ? "A new best!" : record.finished ? "Finished" : "Game over";
  return (
    <Veil title={useGame().ui.won?.(view) ? "You win!" : otherwise}>
      {header.ticks && frame.result && <strong>{frame.result.reason}</strong>}
      <p>
        {record.finished ? duration(frame.clock, 2) : count(score, "point")} in {count(moves, "move")}
      </p>
      {record.broken && !frame.assisted && header.game === name && (
        <NicknameOffer board={`/leaderboard?game=${name}&tab=scores`} />
      )}
      <div class="actions">
        <Button look="primary" icon="again" onClick={onAgain}>
          Play again
        </Button>
        <LookBack frame={frame} />
      </div>
    </Veil>
  );
}

/** @param {{ live: Live, record: SoloRecord }} props */
function Scores({ live, record: { best, timed } }) {
  const { timer, phase, boards } = live.frame;
  const goal = useGoal(live);
  const time = <PlayTime live={live} left={!timed} decimals={!timed ? 0 : phase === "over" ? 2 : 1} />;
  return (
    <div class="play-scores">
      <h1>{useGame().title}</h1>
      {!timed && <Score value={boards[0].stats.score} />}
      {(timed || timer) && <Figure label={timed ? "Time" : "Time left"}>{time}</Figure>}
      <Figure label="Best">
        {goal ? <goal.Best live={live} /> : !timed ? number(best) : best ? duration(best, 2) : "none"}
      </Figure>
    </div>
  );
}

/** @param {{ live: Live, ordinaryBest: { current: number }, mistake: Refusal | null, onStart: (settings?: Options) => void }} props */
export function Solo({ live: latest, ordinaryBest, mistake, onStart }) {
  const { ui } = useGame();
  const live = useUnfoldingLive(latest);
  const goal = useGoal(live);
  const { header, frame } = live;
  const [board] = frame.boards;
  const over = frame.phase === "over";
  const record = useRecord(live, ordinaryBest);
  const pause = usePause(live, true);
  const hint = useHint(frame);
  const undoable = !header.ticks && board.step > 0 && frame.result?.reason !== "Time is up";
  const undo = () => send("undo").catch(complain);
  function askHint() {
    // On a beat the position would be gone before the answer came.
    if (header.ticks) pause.hold();
    hint.ask();
  }
  useKeys({ [PAGE_KEYS.hint]: () => over || askHint(), [PAGE_KEYS.undo]: () => undoable && undo() });

  return (
    <div class="play" style={{ "--aspect": ui.aspect(board.view) }}>
      <Scores live={live} record={record} />
      <div class="play-board">
        <OwnBoard
          live={latest}
          place={SOLO_PLACE}
          pause={pause}
          ahead={hint.ahead}
          marks={hint.decision && { ...marksOf(hint.decision), hint: true }}
        >
          {over && goal && (
            <goal.Ending live={live} onStart={onStart}>
              <LookBack frame={frame} />
            </goal.Ending>
          )}
          {over && !goal && <GameOver live={live} record={record} onAgain={() => onStart()} />}
        </OwnBoard>
      </div>
      <div class="play-side">
        {ui.campaign && <ui.campaign.Briefing live={live} />}
        <div class="actions">
          {runsByItself(header) && <PauseButton pause={pause} />}
          <Button icon="hint" disabled={over} onClick={askHint}>
            Hint
          </Button>
          {!header.ticks && (
            <Button icon="undo" disabled={!undoable} onClick={undo}>
              Undo
            </Button>
          )}
          <ConfirmButton
            icon="plus"
            question="Give up?"
            needed={!over && board.step > MOVES_WORTH_KEEPING}
            onClick={() => onStart()}
          >
            New game
          </ConfirmButton>
        </div>
        <Coach live={latest} />
        <PresetSwitch presets={ui.presets?.play} spec={header.game} onPick={onStart} />
        {(ui.speeds || ui.mazes) && (
          <div class="preset-row">
            <SpeedSwitch spec={header.game} onPick={onStart} />
            <MazeButton spec={header.game} onOpen={pause.hold} onPick={onStart} />
          </div>
        )}
        {ui.campaign && <ui.campaign.Picker spec={header.game} onPick={onStart} />}
        <div class="play-status" role="status">
          {frame.assisted ? (
            <p class="faint">
              <span class="tag accent">Practice</span>{" "}
              {frame.counted_score && !record.timed
                ? `Only your first ${number(frame.counted_score)} points, made without help, count.`
                : "This game does not count towards your best."}
            </p>
          ) : (
            <p class="faint">{header.ticks ? "A hint" : "A hint or an undo"} turns this game into practice.</p>
          )}
          {hint.waiting && <p>The champion is thinking…</p>}
          {hint.decision && (
            <p>
              The champion would play <strong>{capitalise(hint.decision.chosen)}</strong>.
            </p>
          )}
        </div>
        <Problem {...hint} />
        <GameOptions mistake={mistake} onStart={onStart} onOpen={pause.hold} />
        <Button look="quiet" icon="link" onClick={() => copyLink(`/match/${frame.match}`)}>
          Copy a link for spectators
        </Button>
        <Viewers frame={frame} />
      </div>
      <Reconnecting connected={live.connected} />
    </div>
  );
}
