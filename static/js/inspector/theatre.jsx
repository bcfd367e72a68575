import { useRef, useState } from "preact/hooks";
import { Lapses } from "../bots/lapses.jsx";
import { useAway } from "../net/live.js";
import { CHAMPION } from "../shell/agents.jsx";
import { BoardView, byMoves } from "../shell/board.jsx";
import { Button, Switch } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { LeadBar } from "../shell/lead-bar.jsx";
import { Loading, Problem, Reconnecting } from "../shell/notice.jsx";
import { setQuery, useQuery, wholeNumber } from "../shell/query.js";
import { BoardCard, nameOf, seatAt } from "../shell/seats.jsx";
import { useUnfolding } from "../shell/unfolding.js";
import { Billing, Ending } from "./billing.jsx";
import { Embargo } from "./embargo.jsx";
import { useInspection } from "./inspection.js";
import { Inspector, PreviewTag } from "./inspector.jsx";
import { usePlayback } from "./playback.js";
import { Tools } from "./tools.jsx";
import { Transport } from "./transport.jsx";
import { Workbench } from "./workbench.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Live } from "../net/live.js" */
/** @import { Beat, Board, Header, Moment, Place } from "../net/protocol" */
/** @import { Playback } from "./playback.js" */

/**
 * @typedef {object} Props
 * @property {Live} live
 * @property {(seat: number, spec: string, place: Place) => void} [onRetune] replaces the match with one that goes on
 *   from this place with another agent in this seat
 * @property {boolean} [continues] this is such a match, so the screen stays as it is, down to the slider in hand
 * @property {ComponentChildren} [children] they head the side panel
 */

const READABLE_PACE = 2;
const SLOWEST_MOVE_MS = 260;
const FASTEST_GLIDE = 60;
const FASTEST_STAGED = 4;

/**
 * How long a move takes on screen: slow motion lingers, and a blur is not animated at all.
 * @param {number | null} pace
 * @param {number} unhurried
 */
function moveMs(pace, unhurried) {
  if (pace === 0) return unhurried;
  if (pace === null || pace > 20) return 0;
  return Math.min(Math.max(200 / pace, Math.min(unhurried, 500 / pace)), Math.max(unhurried, SLOWEST_MOVE_MS));
}

/**
 * The longest that a move with stages may take. At a readable pace, that leaves a while to see the next one's thinking.
 * @param {number | null} pace
 */
function longestMs(pace) {
  if (pace === null || pace > FASTEST_STAGED) return 0;
  return (pace > READABLE_PACE ? 950 : 750) / pace;
}

/**
 * On a beat each move lasts until the next, so that the pieces glide without stopping.
 * @param {Header} header
 * @param {Playback} playback
 * @param {Beat} beat
 */
function glideMs({ kind }, { shownPace: pace, running, following }, { tick }) {
  if (running && following && kind !== "watch") return tick;
  if (pace === null || pace > FASTEST_GLIDE) return 0;
  return Math.min(1000 / pace, SLOWEST_MOVE_MS);
}

/**
 * The board to inspect: the leg in play, else the one picked, else that of an agent who is still playing.
 * @param {Header} header
 * @param {Moment} moment
 * @param {number | null} picked
 */
function inspectedBoard(header, moment, picked) {
  if (header.layout === "legs") return moment.active;
  if (picked !== null && picked < moment.boards.length) return picked;
  const boards = header.seats.filter(({ agent, bot }) => agent || bot).map(({ places }) => places[0].board);
  return boards.find((board) => moment.boards[board].turn.length > 0) ?? boards[0] ?? 0;
}

/**
 * Among seats that chose at once, the one to inspect: the one picked, else the agent.
 * @param {Header} header
 * @param {number[]} choosers
 * @param {number | null} picked
 */
const inspectedSeat = (header, choosers, picked) =>
  choosers.find((seat) => seat === picked) ??
  choosers.find((seat) => header.seats[seat].agent || header.seats[seat].bot) ??
  choosers[0] ??
  -1;

/** @param {Props & { playback: Playback, moment: Moment }} props */
function Screen({ live, playback, moment, onRetune, children }) {
  const { header, frame } = live;
  const { ui } = useGame();
  const query = useQuery();
  const [consented, setConsented] = useState(false);
  const ms = ui.stages ? longestMs(playback.shownPace) : moveMs(playback.shownPace, ui.moveMs);
  const shown = useUnfolding(header, moment, ms);

  const index = inspectedBoard(header, moment, wholeNumber(query.board));
  const { step, turn, stats } = moment.boards[index];
  const place = { match: header.id, board: index, step };
  const latest = frame.boards[index];
  const movers = turn.map((player) => seatAt(header, index, player));
  // Each choice is a step of its own. Before the move is made, only the visitor's or else the first can be asked about.
  const next = movers.find((each) => each === header.you) ?? movers[0];
  const choosers = step < latest.step ? movers.slice(0, latest.step - step) : movers.filter((each) => each === next);
  const seat = inspectedSeat(header, choosers, wholeNumber(query.seat));
  const mover = seat < 0 ? null : { ...header.seats[seat], name: nameOf(header, seat) };

  // An opinion would make a live match practice, so its own player has to ask.
  const withheld = header.you !== null && frame.phase !== "over" && !frame.assisted && !consented;
  const tooFast = playback.shownPace === null || playback.shownPace > READABLE_PACE;
  const result = moment.move === frame.length ? frame.result : null;
  const coach = query.coach ?? CHAMPION;
  // Naming no agent asks for the decision on record, which exists only once the move is made.
  // Under "timed", the steps since may all be garbage.
  const moved = header.layout === "timed" ? stats.moves < latest.stats.moves : step < latest.step;
  // A bot is asked ahead of its move only where it plays alone.
  const hasSpoken = Boolean(mover?.bot) && (moved || (header.kind === "watch" && frame.phase !== "over"));
  const asked = !mover?.agent ? coach : (query.tuned ?? (moved ? undefined : mover.agent));
  const agent = hasSpoken ? undefined : asked;
  const question = { ...place, step: step + choosers.indexOf(seat), agent };
  /** @param {"decision" | "opinion"} study */
  const isClosed = (study) => header.you === null && question.step >= (frame.embargo[index][study] ?? Infinity);
  const isOnRecord = Boolean(mover?.agent || mover?.bot) && query.tuned === undefined;
  const embargoed = isOnRecord ? isClosed("decision") || (!moved && isClosed("opinion")) : isClosed("opinion");
  const inspection = useInspection(mover && !withheld && !embargoed && !tooFast && !result ? question : null);
  // Play goes on alone, as the first player, where the second's agent has no place.
  const heir = mover && seat !== seatAt(header, index, 0) ? CHAMPION : (agent ?? mover?.agent ?? coach);

  /** @param {Board} board */
  const sceneOf = (board) => (board.beat ? byMoves(board) : board);

  function analysis() {
    if (result) return shown === moment && <Ending header={header} result={result} boards={frame.boards} />;
    if (!mover) return <p class="idle">This board is finished. Step back to see how it came to this.</p>;
    if (tooFast) return <p class="idle">Pause, or slow to {READABLE_PACE} moves a second, to see the thinking.</p>;
    if (embargoed) return <Embargo live={live} board={index} isOnRecord={isOnRecord} />;
    const retune = onRetune && ((/** @type {string} */ spec) => onRetune(seat, spec, place));
    if (!withheld)
      return (
        <Inspector inspection={inspection} mover={{ ...mover, bot: hasSpoken }} playback={playback} onRetune={retune} />
      );
    if (header.rated) return <p class="idle">This match is rated, so you can analyse it once it ends.</p>;
    return (
      <p class="idle">
        You are still playing this match, and analysis would turn it into practice.
        <Button icon="hint" onClick={() => setConsented(true)}>
          Analyse anyway
        </Button>
      </p>
    );
  }

  return (
    <div class="theatre" style={{ "--aspect": ui.aspect(moment.boards[0].view) }}>
      <div class={`stage ${moment.boards.length > 1 ? "pair" : ""}`}>
        <LeadBar header={header} moment={shown} />
        <div class="boards">
          {moment.boards.map((board, at) => (
            <BoardCard
              key={at}
              header={header}
              index={at}
              board={shown.boards[at]}
              major={at === index}
              onSelect={header.layout === "legs" ? undefined : () => setQuery({ board: at, tuned: null })}
            >
              <BoardView
                ui={ui}
                ms={board.beat ? glideMs(header, playback, board.beat) : ms}
                {...(at === index ? inspection.boardProps(sceneOf(board)) : { scene: sceneOf(board) })}
              >
                {at === index && <PreviewTag inspection={inspection} />}
              </BoardView>
            </BoardCard>
          ))}
        </div>
        <Transport playback={playback} frame={frame} />
      </div>
      <aside class="panel" aria-label="Match">
        <div class="panel-scroll">
          {children}
          <Billing live={live} />
          <Lapses live={live} />
          {choosers.length > 1 && !withheld && !tooFast && (
            <Switch
              label="Whose move"
              small
              choices={choosers.map((each) => ({ title: nameOf(header, each), value: each }))}
              value={seat}
              onPick={(picked) => setQuery({ seat: picked, tuned: null })}
            />
          )}
          {analysis()}
        </div>
        <Tools
          header={header}
          place={place}
          move={moment.move}
          agent={heir}
          finished={!mover}
          withheld={withheld || isClosed("opinion")}
          onEdit={() => playback.seek(playback.move)}
        />
      </aside>
      <Reconnecting connected={live.connected} />
    </div>
  );
}

/** @param {Props} props */
function Performance(props) {
  const { edit } = useQuery();
  const playback = usePlayback(props.live);
  // Looking at one's own contest from here is not playing it, so it must not restart the turn clock.
  useAway(props.live, true);
  if (edit) return <Workbench header={props.live.header} text={edit} />;
  if (playback.moment) return <Screen {...props} playback={playback} moment={playback.moment} />;
  return playback.error ? <Problem {...playback} /> : <Loading />;
}

/**
 * Any match, live or finished: its boards, its timeline, and the thinking behind the move about to be played.
 * @param {Props} props
 */
export function Theatre(props) {
  const key = useRef(props.live.header.id);
  if (!props.continues) key.current = props.live.header.id;
  return <Performance key={key.current} {...props} />;
}
