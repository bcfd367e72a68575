import { useEffect, useRef, useState } from "preact/hooks";
import { request } from "../net/api.js";
import { usePolled } from "../net/polled.js";
import { Rules } from "../pages/lobby.jsx";
import { useGame } from "../shell/context.js";
import { number, ordinal, sentence } from "../shell/format.js";
import { OneLineForm } from "../shell/line-form.jsx";
import { complain, toast } from "../shell/messages.js";
import { Loading, Problem, Reconnecting } from "../shell/notice.jsx";
import { StartTry } from "./actions.jsx";
import { Closing } from "./closing.jsx";
import { RollTable, resultOf } from "./roll.jsx";
import { TeacherTools } from "./teacher.jsx";
import { formatName, triesWord } from "./words.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Invitation, Roll, Student, Terms, TimedBoot } from "./challenges" */

const POLL_MS = { teacher: 1500, student: 3000 };

/** @param {{ api: string, onJoined: () => void }} props */
function JoinForm({ api, onJoined }) {
  const join = (/** @type {string} */ name) => request(`${api}/entries`, JSON.stringify({ name })).then(onJoined);
  return (
    <>
      <OneLineForm label="Your name" action="Join" look="primary" onSend={join} />
      <small>Only people with this link see it.</small>
    </>
  );
}

/** @param {{ api: string, you: Student, roll: Roll, terms: Terms }} props */
function YourTries({ api, you, roll, terms }) {
  const { best, running, tries, rank } = you;
  const nth = terms.tries > 1 ? ` try ${tries + 1} of ${terms.tries}` : "";
  return (
    <>
      {best && rank && !running ? (
        <p class="challenge-score">
          <b>{resultOf(best) ?? number(best.score)}</b> {ordinal(rank)} of {roll.students}
          {roll.open && " so far"}
        </p>
      ) : (
        <p>
          You have joined as <bdi>{you.name}</bdi>.
        </p>
      )}
      {roll.open && (running || tries < terms.tries) && (
        <StartTry api={api}>{running ? "Go on with my try" : `Play${nth}`}</StartTry>
      )}
    </>
  );
}

/** @param {{ api: string, roll: Roll, terms: Terms, refresh: () => void }} props */
function StudentCard({ api, roll, terms, refresh }) {
  const card = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [justJoined, setJustJoined] = useState(false);
  useEffect(() => {
    if (justJoined) card.current?.querySelector("button")?.focus();
  }, [roll.you?.id]);
  function onJoined() {
    setJustJoined(true);
    refresh();
  }
  if (!(roll.open || roll.you || roll.you_were_removed)) return null;
  return (
    <div class="card challenge-card" ref={card}>
      {roll.you_were_removed && <p role="status">The teacher has removed your entry. Ask them to put it back.</p>}
      {roll.you && <YourTries api={api} you={roll.you} roll={roll} terms={terms} />}
      {!(roll.you || roll.you_were_removed) && <JoinForm api={api} onJoined={onJoined} />}
    </div>
  );
}

/** @param {{ boot: TimedBoot & { challenge: Terms, teacher: Invitation | null } }} props */
export function Class({ boot: { challenge: terms, teacher, now } }) {
  const game = useGame();
  const api = `/api/classes/${terms.id}`;
  /** @type {{ value: Roll | null, error: Refusal | null, refresh: () => void }} */
  const { value: roll, error, refresh } = usePolled(api, teacher ? POLL_MS.teacher : POLL_MS.student);
  const contest = game.contests.find(({ name }) => name === terms.kind);
  if (!roll) return error ? <Problem error={error} retry={refresh} /> : <Loading />;

  /** @param {string} what */
  function order(what, body = {}, news = "") {
    request(`${api}/${what}`, JSON.stringify(body)).then(() => {
      refresh();
      if (news) toast(news);
    }, complain);
  }
  /** @param {Student} student */
  function remove({ id, name }) {
    order("removals", { entry: id }, `${name} is off the table. You can put them back under Removed.`);
  }
  const student = <StudentCard api={api} roll={roll} terms={terms} refresh={refresh} />;

  return (
    <div class="page wide challenge">
      <div class="challenge-side">
        <header>
          <h1>
            <bdi>{terms.title}</bdi>
          </h1>
          <p class="faint">
            {formatName(terms)}. {terms.tries > 1 ? `The best of ${triesWord(terms.tries)} counts` : "One try each"}.
          </p>
          <p>{contest ? sentence(contest.summary) : terms.summary}</p>
          <p class="faint small">
            {roll.open ? (
              <Closing at={roll.closes_at} now={now} />
            ) : (
              `This challenge has closed. Its seed was ${roll.seed}.`
            )}
            {roll.open && !teacher && " Replays open then."}
          </p>
        </header>
        {teacher ? <TeacherTools roll={roll} terms={terms} invitation={teacher} order={order} /> : student}
        {contest && (
          <details>
            <summary>Rules</summary>
            <Rules contest={contest} />
          </details>
        )}
        {teacher && roll.open && (
          <details>
            <summary>Play it yourself</summary>
            {student}
          </details>
        )}
        {teacher && <a href="/class">All your classes</a>}
      </div>
      <RollTable roll={roll} terms={terms} onRemove={teacher ? remove : undefined} />
      <Reconnecting connected={!error}>The table may be out of date.</Reconnecting>
    </div>
  );
}
