import { fateOf, marksOf, overlaysOf, rankingOf, scaleOf } from "../inspector/inspection.js";
import { useGame, useWord } from "../shell/context.js";
import { capitalise, count, number } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { nameOf } from "../shell/seats.jsx";
import { MovingBoard } from "./moving-board.jsx";

/** @import { Live } from "../net/live.js" */
/** @import { Decision } from "../net/protocol" */
/** @import { Remark } from "./shapes" */

const BARS = 4;

/** @param {Remark | undefined} remark */
export function marksFor(remark) {
  if (!remark) return null;
  const { decision } = remark;
  const chosen = decision.candidates.find(({ action }) => action === decision.action);
  return { ...marksOf(decision, decision.action), overlays: overlaysOf(decision, chosen) };
}

/** @param {{ decision: Decision }} props */
function Bars({ decision }) {
  const { meritOf } = scaleOf(decision);
  const shown = rankingOf(decision).filter(({ action }, rank) => rank < BARS || action === decision.action);
  return (
    <ol class="weighed">
      {shown.map((candidate, rank) => (
        <li key={rank} class={candidate.action === decision.action ? "chosen" : ""}>
          <span>{capitalise(candidate.label)}</span>
          {candidate.action === decision.action && <Icon name="check" />}
          {candidate.action === decision.action && <span class="unseen">chosen</span>}
          {shown.length > 1 && <b>{fateOf(candidate.value) ?? number(candidate.value)}</b>}
          <div class="meter" style={{ "--share": 0.03 + 0.97 * meritOf(candidate) }} />
        </li>
      ))}
    </ol>
  );
}

/**
 * What a machine weighed. Delayed thinking comes with the earlier board that it is about.
 * @param {{ live: Live, seat: number, remark: Remark | undefined }} props
 */
export function Thinking({ live: { header, frame }, seat, remark }) {
  const { ui } = useGame();
  const [name, move] = [nameOf(header, seat), useWord("move")];
  const { delay } = frame;
  const soon = delay ? `Its first ${move} is explained here soon.` : "It has yet to move.";
  return (
    <section class={`thinking ${delay ? "delayed" : ""}`} aria-label={`Thinking of ${name}`}>
      <h2>
        {name} {delay ? "thought" : "thinks"}
      </h2>
      {delay > 0 && <p class="delay-note">Delayed by {count(delay, move)}, for fair play</p>}
      {delay > 0 && remark?.position && (
        <div class="fitted" style={{ "--aspect": ui.aspect(remark.position.view) }}>
          <MovingBoard key={remark.board} header={header} board={remark.position} marks={marksFor(remark)} still />
        </div>
      )}
      {remark ? (
        <div class="weighing">
          <Bars decision={remark.decision} />
          <p class="faint">
            {remark.weighed > BARS && `Best of ${number(remark.weighed)}. `}
            {capitalise(remark.decision.unit)}
          </p>
        </div>
      ) : (
        <p class="faint">{header.seats[seat].bot ? "Any reasons that it sends appear here." : soon}</p>
      )}
    </section>
  );
}
