import { useEffect, useRef } from "preact/hooks";
import { Candidates } from "../inspector/candidates.jsx";
import { Line, Terms } from "../inspector/reasons.jsx";
import { Legend } from "../inspector/sight.jsx";
import { Spread } from "../inspector/spread.jsx";
import { AgentName } from "../shell/agents.jsx";
import { Button } from "../shell/button.jsx";
import { useWord } from "../shell/context.js";
import { capitalise, sentence } from "../shell/format.js";
import { Problem } from "../shell/notice.jsx";
import { Badge, isSlip, lossText, VERDICTS } from "./verdicts.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Decision } from "../net/protocol" */
/** @import { Examiner, Grade, Judgement } from "./review" */
/** @import { Study } from "./study.js" */

/** @param {{ judgement: Judgement, examiner: Examiner, children: ComponentChildren }} props */
const Judged = ({ judgement, examiner, children }) => (
  <p class="judged">
    <Badge verdict={judgement.verdict} />
    <strong>{children}</strong>
    <span>
      {VERDICTS[judgement.verdict].title}: {lossText(judgement, examiner)}.
    </span>
  </p>
);

/**
 * The numbers behind the agent's choice, and behind the move that was played.
 * @param {{ study: Study, decision: Decision }} props
 */
function Reasons({ study: { inspection }, decision }) {
  const { candidate, pick, hover } = inspection;
  const played = decision.candidates.find(({ action }) => action === decision.played && action !== candidate?.action);
  return (
    <section class="inspector" aria-label="The agent's reasons">
      <div class="opinion">
        <Candidates decision={decision} focus={candidate} onPick={(action) => pick(0, action)} onHover={hover} />
      </div>
      <div class="reasons">
        {[candidate, played].map(
          (each) => each && <Terms key={each.action} candidate={each} inspection={inspection} tuning={null} />,
        )}
        {candidate && <Spread candidate={candidate} among={decision.candidates} />}
        <Legend inspection={inspection} />
        {candidate && <Line candidate={candidate} inspection={inspection} />}
        <p class="small faint">
          Graded by <AgentName spec={decision.agent} />. {sentence(decision.note)}
        </p>
      </div>
    </section>
  );
}

/**
 * The buttons change as a retry goes on, so the focus is handed to the likeliest next one.
 * @param {Study} study
 */
function useHandedFocus({ tried, isRevealed, isRetrying }) {
  const row = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    const isLost = document.activeElement === document.body;
    if (tried || (isRevealed && isLost)) row.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [tried, isRevealed, isRetrying]);
  return row;
}

/**
 * What became of one move, and the ways to learn from it.
 * @param {object} props
 * @param {string} props.title
 * @param {string | null} props.who played it, if that needs saying
 * @param {Grade} props.grade
 * @param {Examiner} props.examiner
 * @param {Study} props.study
 * @param {(() => void) | undefined} props.onNext goes on to retry the next mistake, if there is one
 */
export function Lesson({ title, who, grade, examiner, study, onNext }) {
  const { played, tried, decision, isRetrying, isRevealed } = study;
  const move = useWord("move");
  const row = useHandedFocus(study);
  const wasSlip = isSlip(grade);
  const isSolved = tried !== null && !isSlip(tried);
  const next = onNext && (
    <Button key="next" look={isSolved || isRevealed ? "primary" : undefined} icon="forward" onClick={onNext}>
      Next mistake
    </Button>
  );
  const retry = (
    <Button key="retry" look={isSolved ? undefined : "primary"} icon="again" onClick={() => study.retry()}>
      {tried ? "Try again" : "Retry"}
    </Button>
  );
  const reveal = (
    <Button key="reveal" icon="hint" onClick={study.reveal}>
      {wasSlip ? "Show the answer" : "Show why"}
    </Button>
  );
  const leave = <Button key="leave" look="quiet" icon="close" label="Stop retrying" onClick={study.leave} />;

  function buttons() {
    if (isRevealed) return wasSlip && next;
    if (tried) return isSolved ? [next, retry, reveal] : [retry, reveal, next];
    return isRetrying ? [reveal, leave] : [wasSlip && retry, reveal];
  }

  return (
    <section class="review-lesson" aria-label={`This ${move}`}>
      <h2>{title}</h2>
      <div class="verdicts" aria-live="polite">
        <Judged judgement={grade} examiner={examiner}>
          {who ? `${who} played` : "Played:"} {played ? capitalise(played.label) : "…"}
        </Judged>
        {isRetrying && !tried && (
          <p class="your-turn">
            <strong>Find a better move.</strong> Play it on the board. There is no clock.
          </p>
        )}
        {tried && (
          <Judged judgement={tried} examiner={examiner}>
            {tried.action === grade.action ? "The same again:" : isSolved ? "Well found:" : "You tried"}{" "}
            {capitalise(tried.label)}
          </Judged>
        )}
        {decision && ![grade.action, tried?.action].includes(decision.action) && (
          <p class="judged">
            <Badge verdict="best" />
            <strong>The agent plays {capitalise(decision.chosen)}</strong>
          </p>
        )}
      </div>
      <div class="actions" ref={row}>
        {buttons()}
      </div>
      <Problem error={study.error} retry={study.askAgain} />
      {isRevealed && !decision && !study.error && <p class="small faint">The agent is thinking…</p>}
      {decision && <Reasons study={study} decision={decision} />}
    </section>
  );
}
