import { runsByItself, send, useLive } from "../net/live.js";
import { usePolled } from "../net/polled.js";
import { Contest } from "../pages/contest.jsx";
import { ReviewButton } from "../review/button.jsx";
import { Button, ConfirmButton } from "../shell/button.jsx";
import { PauseButton, PlayTime } from "../shell/clock.jsx";
import { useGame } from "../shell/context.js";
import { count, number, ordinal, sentence } from "../shell/format.js";
import { complain } from "../shell/messages.js";
import { Failure, Loading, Reconnecting, Veil } from "../shell/notice.jsx";
import { OwnBoard } from "../shell/own-board.jsx";
import { usePause } from "../shell/pause.js";
import { Figure, Score } from "../shell/score.jsx";
import { Standings, verdict } from "../shell/standings.jsx";
import { useUnfoldingLive } from "../shell/unfolding.js";
import { useWayBack } from "../shell/way-back.jsx";
import { timeLeft, useTimeUntil } from "./closing.jsx";
import { tablePage } from "./words.js";

/** @import { Live } from "../net/live.js" */
/** @import { DailyTable, Terms, TimedBoot } from "./challenges" */

/** @typedef {TimedBoot & { challenge: Terms }} TryBoot */

const SOLO_PLACE = { board: 0, player: 0 };
const WARNING_MS = 5 * 60_000;
const POLL_MS = 1500;

/** @param {{ boot: TryBoot, over: boolean }} props */
function Banner({ boot: { challenge, now }, over }) {
  const left = useTimeUntil(challenge.closes_at, now);
  return (
    <p class="try-banner">
      <span class="tag accent">{challenge.day ? "Daily challenge" : "Class"}</span> <bdi>{challenge.title}</bdi>{" "}
      {!over && left < WARNING_MS && <strong role="timer">Your try stops in {timeLeft(left)}.</strong>}
    </p>
  );
}

/** @param {{ challenge: Terms }} props */
function DailyRank({ challenge: { game, day } }) {
  /** @type {DailyTable | null} */
  const table = usePolled(`/api/daily/${game}?day=${day}`, POLL_MS).value;
  const placed = table?.you?.finished && `${ordinal(table.you.rank)} of ${number(table.players)}`;
  const mark = table?.mark && `The agent ${table.mark.name} scored ${number(table.mark.score)}.`;
  return <p class="try-rank">{placed && `You are ${placed}. ${mark ?? ""}`}</p>;
}

/** @param {{ live: Live, challenge: Terms }} props */
function Ending({ live: { header, frame }, challenge }) {
  const { result, boards } = frame;
  if (!result) return null;
  const isSolo = header.kind === "solo";
  const reason = boards[0].stats.moves === challenge.move_cap ? "That was the last move" : result.reason;
  return (
    <Veil title={isSolo ? count(boards[0].stats.score, "point") : verdict(header, result)}>
      <p>{sentence(isSolo && reason === "By resignation" ? "You stopped here" : reason)}</p>
      {!isSolo && <Standings header={header} result={result} boards={boards} />}
      {challenge.day && <DailyRank challenge={challenge} />}
      <div class="actions">
        <Button look="primary" icon="forward" href={tablePage(challenge)}>
          See the table
        </Button>
        <ReviewButton match={header.id} />
      </div>
    </Veil>
  );
}

/**
 * The Play screen, less all that could help: hints, undo, options and a new game.
 * @param {{ live: Live, boot: TryBoot }} props
 */
function SoloTry({ live: latest, boot }) {
  const { title, ui } = useGame();
  const { challenge } = boot;
  const live = useUnfoldingLive(latest);
  const pause = usePause(live, true);
  const [{ view, stats }] = live.frame.boards;
  const over = live.frame.phase === "over";
  return (
    <div class="play" style={{ "--aspect": ui.aspect(view) }}>
      <div class="play-scores">
        <h1>{title}</h1>
        <Score value={stats.score} />
        {challenge.move_cap && <Figure label="Moves left">{challenge.move_cap - stats.moves}</Figure>}
        {live.frame.timer && (
          <Figure label="Time left">
            <PlayTime live={live} left />
          </Figure>
        )}
      </div>
      <div class="play-board">
        <OwnBoard live={latest} place={SOLO_PLACE} pause={pause}>
          <Ending live={live} challenge={challenge} />
        </OwnBoard>
      </div>
      <div class="play-side">
        {ui.campaign && <ui.campaign.Briefing live={live} />}
        <div class="actions">
          {runsByItself(live.header) && <PauseButton pause={pause} />}
          <ConfirmButton icon="flag" question="Really?" disabled={over} onClick={() => send("resign").catch(complain)}>
            End my try
          </ConfirmButton>
          <Button href={tablePage(challenge)}>Table</Button>
        </div>
        <Banner boot={boot} over={over} />
        <p class="faint small">
          {!ui.campaign && challenge.summary}{" "}
          {!over && "If you leave, your try counts as it stands, and you can come back."}
        </p>
        {ui.Settings && (
          <details onToggle={(event) => event.currentTarget.open && pause.hold()}>
            <summary>Controls</summary>
            <ui.Settings />
          </details>
        )}
      </div>
      <Reconnecting connected={live.connected} />
    </div>
  );
}

/** @param {{ boot: TryBoot }} props */
export function Try({ boot }) {
  const { live, error } = useLive(boot.match);
  useWayBack(live);
  const contest = useGame().contests.find(({ name }) => name === boot.challenge.kind);
  if (error) return <Failure error={error} />;
  if (!live) return <Loading />;
  if (!contest) return <SoloTry live={live} boot={boot} />;
  const ending = <Ending live={live} challenge={boot.challenge} />;
  const actions = <Banner boot={boot} over={live.frame.phase === "over"} />;
  return <Contest live={live} contest={contest} you={0} onStart={() => {}} ending={ending} actions={actions} />;
}
