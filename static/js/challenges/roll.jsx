import { ReplayLink } from "../players/figures.jsx";
import { Button } from "../shell/button.jsx";
import { capitalise, count, duration, number, titleOf } from "../shell/format.js";

/** @import { Attempt, Roll, Student, Terms } from "./challenges" */

/** @param {Attempt} attempt */
export const resultOf = ({ result, ms }) => result && `${capitalise(result)}${ms ? ` in ${duration(ms, 1)}` : ""}`;

/** @param {{ student: Student, terms: Terms }} props */
function Progress({ student: { best, running, tries }, terms }) {
  const isBest = running?.score === best?.score && !best?.result;
  const said = [best && resultOf(best), best && terms.tries > 1 && `${tries} of ${terms.tries} tries`];
  return (
    <>
      {running && <span class="tag accent">Playing{!isBest && `: ${number(running.score)}`}</span>}
      {!best && <span class="tag">Joined</span>} <small>{said.filter(Boolean).join(" · ")}</small>
    </>
  );
}

/** @param {{ student: Student, own: boolean }} props */
function Links({ student: { name, best, running }, own }) {
  const replay = best?.match !== running?.match && best?.match;
  return (
    <>
      {running?.match && !own && (
        <a
          class="replay-link"
          href={`/match/${running.match}`}
          target="_blank"
          rel="noopener"
          aria-label={`Watch ${name}`}
        >
          Watch
        </a>
      )}
      {replay && <ReplayLink match={replay} of={`${name}'s best try`} />}
    </>
  );
}

/** @param {{ roll: Roll, terms: Terms, onRemove?: (student: Student) => void }} props */
export function RollTable({ roll: { rows, students, playing, you, open }, terms, onRemove }) {
  const isListed = !you || rows.some(({ id }) => id === you.id);
  const shown = isListed ? rows.map((student) => (student.id === you?.id ? you : student)) : [...rows, you];
  return (
    <section class="challenge-results">
      <h2>
        {open ? "Results so far" : "Final results"}{" "}
        <small>
          {count(students, "student")}
          {playing > 0 && `, ${playing} playing`}
        </small>
      </h2>
      {rows.length === 0 ? (
        <p class="card empty">{open ? "Nobody has joined yet. Names appear here as they do." : "Nobody joined."}</p>
      ) : (
        <table class="card league">
          <thead>
            <tr>
              <th scope="col">Rank</th>
              <th scope="col">Name</th>
              <th scope="col">{titleOf(terms.measure)}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {shown.map((student) => (
              <tr key={student.id} aria-current={student === you || undefined}>
                <td>{student.rank}</td>
                <th scope="row">
                  <bdi>{student.name}</bdi> {student === you && <span class="tag accent">You</span>}{" "}
                  <Progress student={student} terms={terms} />
                </th>
                <td>{student.best && number(student.best.score)}</td>
                <td class="links">
                  <Links student={student} own={student === you} />
                  {onRemove && (
                    <Button
                      look="quiet"
                      icon="close"
                      label={`Remove ${student.name}`}
                      onClick={() => onRemove(student)}
                    />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {students > rows.length && (
        <p class="faint">These are the first {rows.length}. Everybody shows once it closes.</p>
      )}
    </section>
  );
}
