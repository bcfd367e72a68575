import { useAnswer } from "../net/answer.js";
import { AgentName } from "../shell/agents.jsx";
import { MiniBoard } from "../shell/board.jsx";
import { useWord } from "../shell/context.js";
import { capitalise, count, number } from "../shell/format.js";
import { fetchReviewed } from "./api.js";
import { accuracyText, amountText, Badge, VERDICTS } from "./verdicts.jsx";

/** @import { Examiner, Grade, Review, Verdict } from "./review" */

/** @type {Verdict[]} */
const TALLIED = ["best", "good", "inaccuracy", "mistake", "blunder"];

/** @param {{ review: Review, onVerdict: (verdict: Verdict) => void }} props */
export function Tally({ review: { accuracy, tally, moves, progress, done }, onVerdict }) {
  const move = useWord("move");
  return (
    <section class="review-tally" aria-label="Accuracy" aria-busy={!done}>
      <p class="accuracy">
        <b>{accuracyText(accuracy)}</b> accuracy
        <small role="status">{done ? `over ${count(moves - tally.forced, "choice")}` : "so far"}</small>
        {!done && <progress value={progress} aria-label="Grading" />}
      </p>
      <ul>
        {TALLIED.map((verdict) => (
          <li key={verdict}>
            <button
              type="button"
              title={`Go to the next such ${move}`}
              aria-disabled={tally[verdict] === 0}
              onClick={() => onVerdict(verdict)}
            >
              <Badge verdict={verdict} /> <span>{VERDICTS[verdict].plural}</span> <b>{number(tally[verdict])}</b>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** @param {{ match: string, grade: Grade }} props */
function Thumbnail({ match, grade: { board, step } }) {
  const { value } = useAnswer(fetchReviewed, { match, board, step });
  return (
    <span class="thumbnail" aria-hidden="true">
      {value && <MiniBoard view={value.board.view} />}
    </span>
  );
}

/** @param {{ match: string, review: Review, cursor: number, onSeek: (move: number) => void }} props */
export function Moments({ match, review: { moments, grades, examiners, done }, cursor, onSeek }) {
  const move = capitalise(useWord("move"));
  return (
    <section class="review-moments" aria-label="Worst moments">
      <h2>Worst moments</h2>
      {!done && <p class="small faint">Still looking…</p>}
      {done && moments.length === 0 && <p class="small faint">None: the agent found nothing to fault.</p>}
      <ol>
        {(done ? moments : []).map((at, rank) => (
          <li key={at}>
            <button type="button" aria-current={at === cursor} onClick={() => onSeek(at)}>
              <Thumbnail match={match} grade={grades[at]} />
              <strong>
                {rank + 1}. {VERDICTS[grades[at].verdict].title}{" "}
                <small>
                  {move} {number(at + 1)}
                </small>
              </strong>
              <small>{grades[at].fatal ? "Fatal" : `−${amountText(grades[at], examiners[grades[at].player])}`}</small>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** @param {{ examiner: Examiner, forced: number }} props */
export function Method({ examiner: { agent, unit, limits }, forced }) {
  const [inaccuracy, mistake, blunder] = limits.map(number);
  return (
    <details class="review-method small">
      <summary>How it is graded</summary>
      <p>
        The agent <AgentName spec={agent} /> values every legal move, knowing only what the player could know, so luck
        earns neither blame nor praise. It is strong, not perfect.
      </p>
      <p>
        Giving away {inaccuracy} {unit} is an inaccuracy, {mistake} a mistake and {blunder} a blunder. They cost a
        quarter, a half and a whole mark, and losses between them cost in proportion.
      </p>
      <p>
        Accuracy is 100% for always playing the agent's best move, and 0% for dropping as many marks as random moves
        would. It leaves out moves with no real choice ({number(forced)} here), those that the clock played, and those
        undone.
      </p>
    </details>
  );
}
