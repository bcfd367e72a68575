import { useRef } from "preact/hooks";
import { Lapses } from "../bots/lapses.jsx";
import { FullScreenButton } from "../shell/button.jsx";
import { Countdown, PlayTime, TimeLeft } from "../shell/clock.jsx";
import { useGame, useWord } from "../shell/context.js";
import { number, sentence } from "../shell/format.js";
import { LeadBar } from "../shell/lead-bar.jsx";
import { Reconnecting, Veil } from "../shell/notice.jsx";
import { BoardCard, nameOf, seatAt } from "../shell/seats.jsx";
import { Standings, verdict } from "../shell/standings.jsx";
import { formatTitle } from "../shell/titles.js";
import { useUnfoldingLive } from "../shell/unfolding.js";
import { useBroadcast } from "./broadcast.js";
import { MovingBoard } from "./moving-board.jsx";
import { marksFor, Thinking } from "./thinking.jsx";
import { Viewers } from "./viewers.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Live } from "../net/live.js" */
/** @import { Result } from "../net/protocol" */

/**
 * @typedef {object} Props
 * @property {Live} live
 * @property {ComponentChildren} [actions] buttons for the bottom line
 * @property {ComponentChildren} [ending] buttons for the result
 */

const PHASES = { countdown: "Starting", playing: "Live", paused: "Paused", over: "Finished" };

/** @param {{ live: Live, shown: Live }} props `shown` is without the points that are still playing out */
function Scoreboard({ live, shown: { header, frame } }) {
  const hasLimit = header.ticks && header.kind !== "watch" && frame.boards[frame.active].beat?.limit;
  const clock = hasLimit ? <TimeLeft live={live} /> : <PlayTime live={live} />;
  if (frame.lead) {
    return (
      <LeadBar header={header} moment={frame}>
        {clock}
      </LeadBar>
    );
  }
  return (
    <div class="lead single">
      <p class="ahead">
        <b>{number(frame.boards[0].stats.score)}</b> <span>{nameOf(header, 0)}</span>
      </p>
      <small>{clock}</small>
    </div>
  );
}

/** @param {{ live: Live }} props */
function Caption({ live: { header, frame } }) {
  const { name, roles } = useGame();
  const parts = (header.layout === "legs" ? roles : []).map(
    (role, player) => `${nameOf(header, seatAt(header, frame.active, player))} ${role}`,
  );
  const facts = [
    formatTitle(name, header.kind),
    header.rated && "rated",
    frame.assisted && header.kind !== "watch" && "practice",
    parts.length > 0 && `leg ${frame.active + 1} of 2`,
  ];
  return (
    <p class="caption">
      <span class={`tag ${frame.phase === "playing" ? "accent" : ""}`}>{PHASES[frame.phase]}</span>
      <Viewers frame={frame} />
      <span>
        {facts.filter(Boolean).join(" · ")}
        {parts.length > 0 && <span class="roles">: {parts.join(", ")}</span>}
      </span>
    </p>
  );
}

/** @param {{ live: Live, result: Result, children: ComponentChildren }} props */
function Ending({ live: { header, frame }, result, children }) {
  const isWon = header.seats.length === 1 && useGame().ui.won?.(frame.boards[0].view);
  return (
    <Veil>
      <h2>{isWon ? "A win" : verdict(header, result)}</h2>
      <p>{sentence(result.reason)}</p>
      <Standings header={header} result={result} boards={frame.boards} />
      <div class="actions">{children}</div>
    </Veil>
  );
}

/** @param {Props} props */
function Show({ live: newest, actions, ending }) {
  const { ui, title } = useGame();
  const move = useWord("move");
  const screen = useRef(/** @type {HTMLElement | null} */ (null));
  const { live, remarkOf } = useBroadcast(newest);
  const shown = useUnfoldingLive(live);
  const { header, frame } = shown;
  const machines = header.seats.flatMap(({ agent, bot }, seat) => (agent || bot ? [seat] : []));
  const indices = header.layout === "legs" ? [frame.active] : frame.boards.map((_, index) => index);
  const awaited = frame.attendance.absent.map((seat) => nameOf(header, seat)).join(" and ") || "a player";

  /** @param {number} index */
  function boardAt(index) {
    const board = live.frame.boards[index];
    const remark = machines.map(remarkOf).find((each) => each?.board === index && each.step === board.step);
    const pace = header.kind === "watch" ? frame.pace : header.real_time && header.seats[index].pace;
    const isOut = frame.phase === "playing" && frame.boards[index].turn.length === 0 && indices.length > 1;
    return (
      <div key={index} class="pitch" style={{ "--aspect": ui.aspect(board.view) }}>
        <BoardCard header={header} index={index} board={frame.boards[index]} major>
          <MovingBoard header={header} board={board} marks={marksFor(remark)} pace={pace || null}>
            {board.held && <p class="board-tag held">Ahead, and shown at the same {move}</p>}
            {isOut && board.turn.length === 0 && <p class="board-tag">Finished</p>}
          </MovingBoard>
        </BoardCard>
      </div>
    );
  }

  return (
    <section class="spectacle" ref={screen} aria-label="Live match">
      <div class="show">
        <h1 class="unseen">
          {title}: {header.seats.map((_, seat) => nameOf(header, seat)).join(" against ")}
        </h1>
        <Scoreboard live={live} shown={shown} />
        <div
          class={`arena ${indices.length > 1 ? "two" : "one"}`}
          style={{ "--aspect": ui.aspect(frame.boards[0].view) }}
        >
          {indices.map(boardAt)}
          {machines.length > 0 && !frame.result && (
            <div class="minds">
              {machines.map((seat) => (
                <Thinking key={seat} live={shown} seat={seat} remark={remarkOf(seat)} />
              ))}
            </div>
          )}
          <div class="announcement" role="status">
            {frame.phase === "countdown" && (
              <Veil>
                <Countdown timer={frame.timer} />
              </Veil>
            )}
            {frame.phase === "paused" && header.kind !== "watch" && <p class="board-tag">Waiting for {awaited}</p>}
            {frame.result && (
              <Ending live={shown} result={frame.result}>
                {ending}
              </Ending>
            )}
          </div>
        </div>
        <div class="bottom-line">
          <Caption live={shown} />
          <Lapses live={shown} />
          {actions}
          <FullScreenButton of={screen} />
        </div>
        <Reconnecting connected={live.connected}>The picture comes back by itself.</Reconnecting>
      </div>
    </section>
  );
}

/**
 * Any live match, for people who only watch. It fills its parent, which must have a height, and asks the server
 * for nothing.
 * @param {Props} props
 */
export const Spectacle = (props) => <Show key={props.live.header.id} {...props} />;
