import { useEffect, useRef, useState } from "preact/hooks";
import { send, useAway } from "../net/live.js";
import { BoardView } from "../shell/board.jsx";
import { Button, ConfirmButton } from "../shell/button.jsx";
import { Countdown, TurnClock, useTimeLeft } from "../shell/clock.jsx";
import { useGame } from "../shell/context.js";
import { count, number } from "../shell/format.js";
import { complain, copyLink, toast } from "../shell/messages.js";
import { Reconnecting, Veil } from "../shell/notice.jsx";
import { OwnBoard } from "../shell/own-board.jsx";
import { setQuery } from "../shell/query.js";
import { BoardCard, LeadBar } from "../shell/seats.jsx";
import { Rules } from "./lobby.jsx";
import { Outcome } from "./outcome.jsx";

/** @import { Live } from "../net/live.js" */
/** @import { Contest as Format, Timer } from "../net/protocol" */

/**
 * @typedef {object} ContestProps
 * @property {Live} live
 * @property {Format} contest
 * @property {number} you the visitor's seat
 * @property {(format: string, rung: number) => void} onStart
 */

function useHidden() {
  const [hidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const onChange = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, []);
  return hidden;
}

/** @param {number} timeouts */
function useTimeoutNotice(timeouts) {
  const seen = useRef(timeouts);
  useEffect(() => {
    if (timeouts > seen.current) toast("Time ran out, so a move was played for you.");
    seen.current = timeouts;
  }, [timeouts]);
}

/** @param {{ timer: Timer | null }} props */
function Paused({ timer }) {
  const { seconds } = useTimeLeft(timer);
  return (
    <Veil>
      <h2>Paused</h2>
      <p>Come back within {count(seconds, "second")}, or the match is forfeit.</p>
    </Veil>
  );
}

/** @param {ContestProps} props */
export function Contest(props) {
  const { live, contest, you } = props;
  const { header, frame, connected } = live;
  const { ui, roles } = useGame();
  useAway(live, useHidden());
  useTimeoutNotice(frame.timeouts);

  const legs = header.layout === "legs";
  const { places } = header.seats[you];
  const place = places.find(({ board }) => legs && board === frame.active) ?? places[0];
  const other = frame.boards.findIndex((_, index) => index !== place.board);
  const outlasted = frame.phase === "playing" && !legs && frame.boards[place.board].turn.length === 0;

  return (
    <div class="contest">
      <h1 class="unseen">{contest.title}</h1>
      <LeadBar header={header} lead={frame.lead} />
      <BoardCard key={place.board} header={header} index={place.board} board={frame.boards[place.board]} major>
        <TurnClock timer={frame.timer} running={frame.phase === "playing" && connected} />
        <OwnBoard live={live} place={place}>
          {frame.phase === "countdown" && (
            <Veil>
              <Countdown timer={frame.timer} />
              <p role="status">{legs ? `Leg ${place.board + 1}: your side ${roles[place.player]}` : "Get ready"}</p>
              {legs && place.board > 0 && frame.lead && (
                <small>
                  You made {number(frame.lead.values[you])} {frame.lead.label} in the first.
                </small>
              )}
            </Veil>
          )}
          {frame.phase === "paused" && <Paused timer={frame.timer} />}
          {outlasted && <p class="board-tag">No moves left</p>}
          {frame.result && <Outcome {...props} result={frame.result} />}
        </OwnBoard>
      </BoardCard>
      {other >= 0 && (
        <BoardCard key={other} header={header} index={other} board={frame.boards[other]} major={false}>
          <BoardView ui={ui} scene={frame.boards[other]} />
        </BoardCard>
      )}
      <div class="contest-side">
        <div class="actions">
          {frame.result ? (
            <Button icon="versus" onClick={() => setQuery({ match: null, rung: null })}>
              All opponents
            </Button>
          ) : (
            <ConfirmButton icon="flag" question="Really?" onClick={() => send("resign").catch(complain)}>
              Resign
            </ConfirmButton>
          )}
          <Button icon="link" onClick={() => copyLink(`/match/${header.id}`)}>
            Share
          </Button>
        </div>
        <Rules contest={contest} />
      </div>
      <Reconnecting connected={connected} />
    </div>
  );
}
