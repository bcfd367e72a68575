import { useEffect, useRef, useState } from "preact/hooks";
import { Lapses } from "../bots/lapses.jsx";
import { isBetweenPeople, runsByItself, send } from "../net/live.js";
import { StakeTag } from "../players/stake.jsx";
import { Coach } from "../review/coach.jsx";
import { ShareButton } from "../share/links.jsx";
import { AttendanceNews, Standstill } from "../shell/attendance.jsx";
import { BoardView, byMoves } from "../shell/board.jsx";
import { Button, ConfirmButton } from "../shell/button.jsx";
import { Countdown, PauseButton, PlayTime, TimeLeft, TurnClock } from "../shell/clock.jsx";
import { useGame } from "../shell/context.js";
import { number } from "../shell/format.js";
import { LeadBar } from "../shell/lead-bar.jsx";
import { complain, toast } from "../shell/messages.js";
import { Reconnecting, Veil } from "../shell/notice.jsx";
import { OwnBoard } from "../shell/own-board.jsx";
import { usePause } from "../shell/pause.js";
import { link, setQuery } from "../shell/query.js";
import { knowsControls } from "../shell/real-time-board.jsx";
import { BoardCard, Name, seatAt } from "../shell/seats.jsx";
import { useUnfoldingLive } from "../shell/unfolding.js";
import { Viewers } from "../spectate/viewers.jsx";
import { Rules } from "./lobby.jsx";
import { Outcome } from "./outcome.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Live } from "../net/live.js" */
/** @import { Contest as Format } from "../net/protocol" */

/**
 * @typedef {object} ContestProps
 * @property {Live} live
 * @property {Format} contest
 * @property {number} you the visitor's seat
 * @property {(format: string, rung: number) => void} onStart
 * @property {string} [exit] the name of the button that leaves a finished contest
 * @property {ComponentChildren} [ending] shown instead of the usual result
 * @property {ComponentChildren} [actions] shown instead of the buttons that leave and share it
 */

const LAST_LOOK_MS = 1600;

/**
 * The leg on screen. On a beat, the end of one is left up for a moment, and the next then waits for the person,
 * who has a new part to learn.
 * @param {Live} live
 * @param {() => void} hold
 */
function useLeg({ header, frame: { active } }, hold) {
  const [shown, setShown] = useState(active);
  useEffect(() => {
    if (!header.ticks || shown === active) return;
    const timer = setTimeout(() => {
      hold();
      setShown(active);
    }, LAST_LOOK_MS);
    return () => clearTimeout(timer);
  }, [active]);
  return header.ticks ? shown : active;
}

/** @param {number} timeouts */
function useTimeoutNotice(timeouts) {
  const seen = useRef(timeouts);
  useEffect(() => {
    if (timeouts > seen.current) toast("Time ran out, so a move was played for you.");
    seen.current = timeouts;
  }, [timeouts]);
}

/**
 * The other seat's board. Under "timed", garbage is a step that may come in one frame with a move, so the moves
 * are followed instead, each taking most of the time until the next.
 * @param {{ live: Live, index: number }} props
 */
function RivalBoard({ live: { header, frame }, index }) {
  const { ui } = useGame();
  const board = frame.boards[index];
  const { pace } = header.seats[seatAt(header, index, 0)];
  if (board.beat) return <BoardView ui={ui} scene={byMoves(board)} ms={board.beat.tick} />;
  if (header.layout !== "timed") return <BoardView ui={ui} scene={board} />;
  return <BoardView ui={ui} scene={byMoves(board)} ms={pace ? Math.min(700 / pace, 2 * ui.moveMs) : ui.moveMs} />;
}

/**
 * The countdown to a board that is not on a beat, as it opens or after a pause.
 * @param {{ live: Live, you: number, place: { board: number, player: number } }} props
 */
function Briefing({ live: { header, frame }, you, place }) {
  const { roles } = useGame();
  const { lead, timer, boards } = frame;
  const opensLeg = header.layout === "legs" && boards[place.board].step === 0;
  // Where a leg has a target, only the first seat has scored so far.
  const scorer = lead?.target === null ? you : 0;
  return (
    <Veil>
      <Countdown timer={timer} />
      <p role="status">{opensLeg ? `Leg ${place.board + 1}: your side ${roles[place.player]}` : "Get ready"}</p>
      {opensLeg && place.board > 0 && lead && (
        <small>
          <Name header={header} seat={scorer} /> made {number(lead.values[scorer])} {lead.label} in the first.
        </small>
      )}
    </Veil>
  );
}

/** @param {ContestProps} props */
export function Contest(props) {
  const { contest, you, exit = "All opponents", ending, actions } = props;
  const live = useUnfoldingLive(props.live);
  const { header, frame, connected } = live;
  const { name, ui } = useGame();
  const people = isBetweenPeople(header);
  const pause = usePause(props.live, people || frame.clock > 0 || frame.active > 0 || !knowsControls(name));
  useTimeoutNotice(frame.timeouts);
  const leg = useLeg(live, pause.hold);

  const legs = header.layout === "legs";
  const timed = header.layout === "timed";
  const { places } = header.seats[you];
  const place = places.find(({ board }) => legs && board === leg) ?? places[0];
  const other = frame.boards.findIndex((_, index) => index !== place.board);
  const outlasted = props.live.frame.phase === "playing" && !legs && frame.boards[place.board].turn.length === 0;

  return (
    <div
      class={`contest ${header.layout} ${header.ticks ? "on-beat" : ""}`}
      style={{ "--aspect": ui.aspect(frame.boards[place.board].view) }}
    >
      <h1 class="unseen">{contest.title}</h1>
      <LeadBar header={header} moment={frame} first={header.layout === "shared" ? 0 : you}>
        <StakeTag header={header} />
        {timed && <PlayTime live={live} />}
        {header.ticks && frame.boards[leg].beat?.limit && <TimeLeft live={live} />}
      </LeadBar>
      <BoardCard key={place.board} header={header} index={place.board} board={frame.boards[place.board]} major>
        {!runsByItself(header) && !timed && (
          <TurnClock timer={frame.timer} running={frame.phase === "playing" && connected}>
            {people && legs && (
              <>
                <Name header={header} seat={1 - you} /> is to move
              </>
            )}
          </TurnClock>
        )}
        <OwnBoard live={props.live} place={place} pause={pause}>
          {frame.phase === "countdown" && !header.ticks && <Briefing live={live} you={you} place={place} />}
          <Standstill live={live} you={you} place={place} pause={pause} />
          {outlasted && <p class="board-tag">No moves left{people && ": waiting for them to finish"}</p>}
          {frame.result && (ending ?? <Outcome {...props} result={frame.result} />)}
        </OwnBoard>
      </BoardCard>
      {other >= 0 && (
        <BoardCard key={other} header={header} index={other} board={frame.boards[other]} major={false}>
          <RivalBoard live={live} index={other} />
        </BoardCard>
      )}
      <div class="contest-side">
        <div class="actions">
          {runsByItself(header) && <PauseButton pause={pause} />}
          {!frame.result && (
            <ConfirmButton icon="flag" question="Really?" onClick={() => send("resign").catch(complain)}>
              {frame.attendance.begun ? "Resign" : "Call off"}
            </ConfirmButton>
          )}
          {actions ?? (
            <>
              {frame.result && (
                <Button icon="versus" onClick={() => setQuery({ match: null, rung: null })}>
                  {exit}
                </Button>
              )}
              <ShareButton path={link(`/match/${header.id}`, { board: other >= 0 && !legs ? place.board : null })} />
            </>
          )}
          <Viewers frame={frame} brief />
        </div>
        <Coach live={props.live} />
        <Lapses live={live} />
        {people && header.layout === "parallel" && !frame.result && (
          <p class="small faint">You see their board only as far as your own move.</p>
        )}
        <AttendanceNews live={live} you={you} />
        <Rules contest={contest} people={people} />
      </div>
      <Reconnecting connected={connected} />
    </div>
  );
}
