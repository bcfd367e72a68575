import { useEffect, useMemo } from "preact/hooks";
import { PreviewTag } from "../inspector/inspector.jsx";
import { BoardView } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { useGame, useWord } from "../shell/context.js";
import { capitalise, number } from "../shell/format.js";
import { PAGE_KEYS, useKeys } from "../shell/input.js";
import { Reconnecting } from "../shell/notice.jsx";
import { link, setQuery, useQuery, wholeNumber } from "../shell/query.js";
import { nameOf } from "../shell/seats.jsx";
import { Graph } from "./graph.jsx";
import { Heading } from "./heading.jsx";
import { Lesson } from "./lesson.jsx";
import { RetryBoard } from "./retry-board.jsx";
import { useStudy } from "./study.js";
import { Method, Moments, Tally } from "./summary.jsx";
import { isMistake, isSlip } from "./verdicts.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Header } from "../net/protocol" */
/** @import { Grade, Review } from "./review" */
/** @import { Study } from "./study.js" */

/**
 * @param {Grade[]} grades
 * @param {(grade: Grade) => boolean} test
 */
const placesOf = (grades, test) => grades.flatMap((grade, at) => (test(grade) ? [at] : []));

/**
 * The move on screen, which is the worst until another is picked, and the mistakes on either side of it.
 * @param {Review} review
 */
function useCursor({ grades, moments, done }) {
  const asked = wholeNumber(useQuery().move);
  /** @param {number} at */
  const within = (at) => Math.min(Math.max(at, 0), grades.length - 1);
  const cursor = within(asked === null ? (done && moments[0]) || 0 : asked - 1);
  // A game with no mistakes still has its inaccuracies to learn from.
  const mistakes = useMemo(() => placesOf(grades, grades.some(isMistake) ? isMistake : isSlip), [grades]);
  return {
    cursor,
    earlier: mistakes.findLast((at) => at < cursor),
    later: mistakes.find((at) => at > cursor),
    /** @param {number} at */
    moveTo: (at) => setQuery({ move: within(at) + 1 }),
  };
}

/** @param {{ header: Header, grade: Grade, study: Study }} props */
function StudyBoard({ header, grade, study }) {
  const { ui } = useGame();
  const { board, tried, decision, inspection } = study;
  if (!board) return null;
  const shown = study.boardProps();
  if (study.isSteering) {
    return (
      <RetryBoard
        header={header}
        board={board}
        player={grade.player}
        marks={shown.marks ?? null}
        onTry={study.makeTry}
      />
    );
  }
  return (
    <div class="surface">
      <BoardView ui={ui} ms={0} {...shown}>
        {decision && <PreviewTag inspection={inspection} />}
        {tried && !decision && <p class="board-tag">Your try: {capitalise(tried.label)}</p>}
      </BoardView>
    </div>
  );
}

/**
 * One seat's review: its figures, the board at one move, and the lesson of that move.
 * @param {object} props
 * @param {Header} props.header
 * @param {number} props.seat
 * @param {string} props.measure
 * @param {Review} props.review with at least one grade
 * @param {boolean} props.stalled whether the rest of the grades are held up
 * @param {ComponentChildren} props.seats
 */
export function Desk({ header, seat, measure, review, stalled, seats }) {
  const { ui, name, roles, contests } = useGame();
  const { answers } = useQuery();
  const { grades, moments, examiners, done } = review;
  const { cursor, earlier, later, moveTo } = useCursor(review);
  const grade = grades[cursor];
  const examiner = examiners[grade.player];
  const study = useStudy(header.id, grade, examiner);
  const move = useWord("move");
  const measured = capitalise(useWord(measure.replace("_", " ")));
  const names =
    header.seats.length > 1 ? [`${measured}: ${nameOf(header, seat)}`, nameOf(header, 1 - seat)] : [measured];

  // On a small screen the buttons and the list of moments lie far below the board.
  useEffect(() => void scrollTo({ top: 0 }), [study.isSteering, study.isRevealed, cursor]);

  /** @param {number | undefined} at */
  function seek(at) {
    if (at === undefined) return;
    study.leave();
    moveTo(at);
  }

  // The worst moments are gone through in their own order, and any others as they came.
  const next = done && moments.includes(cursor) ? moments.at(moments.indexOf(cursor) + 1) : later;
  /** @param {number} at */
  function retryAt(at) {
    moveTo(at);
    if (answers) study.leave();
    else study.retry(grades[at]);
  }

  const browsing = {
    ArrowLeft: () => seek(cursor - 1),
    ArrowRight: () => seek(cursor + 1),
    ArrowUp: () => seek(earlier),
    ArrowDown: () => seek(later),
    Home: () => seek(0),
    End: () => seek(grades.length),
    KeyR: () => isSlip(grade) && retryAt(cursor),
  };
  useKeys({ ...(!study.isRetrying && browsing), [PAGE_KEYS.hint]: study.reveal, Escape: study.leave });

  const role = header.layout === "legs" ? ` · the side that ${roles[grade.player]}` : "";
  const format = contests.find((contest) => contest.name === header.kind)?.name;
  const replay = { move: study.position.value?.move, board: grade.board, seat, coach: examiner.agent };
  return (
    <div
      class={`review ${study.isSteering ? "steering-one" : ""}`}
      style={{ "--aspect": ui.aspect(study.board?.view ?? ui.poster) }}
    >
      <div class="review-side">
        <Heading header={header} seat={seat} path={link(`/review/${header.id}`, { seat, move: cursor + 1 })} />
        {seats}
        <Tally
          review={review}
          onVerdict={(verdict) => {
            const such = placesOf(grades, (each) => each.verdict === verdict);
            seek(such.find((at) => at > cursor) ?? such[0]);
          }}
        />
        <Moments match={header.id} review={review} cursor={cursor} onSeek={seek} />
        <Method examiner={examiner} forced={review.tally.forced} />
      </div>
      <div class="review-stage">
        <div class="review-board">
          <StudyBoard key={study.isSteering && cursor} header={header} grade={grade} study={study} />
        </div>
        <div class="review-course">
          <Graph review={review} cursor={cursor} names={names} onSeek={seek} />
          <div class="transport-buttons">
            <Button
              look="quiet"
              icon="first"
              label="Previous mistake"
              disabled={earlier === undefined}
              onClick={browsing.ArrowUp}
            />
            <Button
              look="quiet"
              icon="back"
              label={`Back one ${move}`}
              disabled={cursor === 0}
              onClick={browsing.ArrowLeft}
            />
            <span class="move-count">
              <b>{number(cursor + 1)}</b> / {number(grades.length)}
            </span>
            <Button
              look="quiet"
              icon="forward"
              label={`Forward one ${move}`}
              disabled={cursor === grades.length - 1}
              onClick={browsing.ArrowRight}
            />
            <Button
              look="quiet"
              icon="last"
              label="Following mistake"
              disabled={later === undefined}
              onClick={browsing.ArrowDown}
            />
          </div>
        </div>
      </div>
      <div class="panel review-panel">
        <div class="panel-scroll">
          <Lesson
            title={`${capitalise(move)} ${number(cursor + 1)}${role}`}
            who={seat === header.you || header.seats.length > 1 ? nameOf(header, seat) : null}
            grade={grade}
            examiner={examiner}
            study={study}
            onNext={next === undefined ? undefined : () => retryAt(next)}
          />
          {!study.isRevealed && !study.isRetrying && (
            <p class="review-keys with-keys small faint">
              <kbd>←</kbd> <kbd>→</kbd> step, <kbd>↑</kbd> <kbd>↓</kbd> jump between mistakes, <kbd>R</kbd> retries and{" "}
              <kbd>H</kbd> shows the answer.
            </p>
          )}
        </div>
        <div class="tools">
          <label class="small">
            <input
              type="checkbox"
              checked={Boolean(answers)}
              onInput={({ currentTarget }) => {
                study.leave();
                setQuery({ answers: currentTarget.checked ? "on" : null });
                currentTarget.blur();
              }}
            />{" "}
            Always show answers
          </label>
          <Button icon="search" href={link(`/match/${header.id}`, replay)}>
            Replay
          </Button>
          <Button icon="play" href={header.kind === "solo" ? `/play/${name}` : link(`/versus/${name}`, { format })}>
            Play
          </Button>
        </div>
      </div>
      <Reconnecting connected={!stalled}>The rest of the grades will follow.</Reconnecting>
    </div>
  );
}
