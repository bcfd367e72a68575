import { Button } from "../shell/button.jsx";
import { hasEnded, offerFor } from "./plan.js";
import { learnerWords } from "./words.js";

/** @import { Offer } from "../net/training" */
/** @import { ButtonProps } from "../shell/button.jsx" */
/** @import { Session } from "./session.js" */

/**
 * One button starts, pauses and resumes, so that it keeps the keyboard's focus throughout.
 * @param {Session} session
 * @returns {ButtonProps}
 */
function mainButton({ run, isInCharge, isOpening, start, order }) {
  const begin = { disabled: isOpening, onClick: () => start() };
  if (!run) return { ...begin, look: "primary", icon: "play", children: "Start" };
  if (hasEnded(run)) return { ...begin, icon: "again", children: "Start again" };
  if (run.state === "paused")
    return { look: "primary", icon: "play", children: "Resume", disabled: !isInCharge, onClick: () => order("resume") };
  return {
    icon: "pause",
    children: "Pause",
    disabled: !isInCharge || run.state === "queued",
    onClick: () => order("pause"),
  };
}

/** @param {{ session: Session, offers: Offer[] }} props */
export function Toolbar({ session, offers }) {
  const { offer, plan, run, overlays, isExpired, choose, reset } = session;
  // A link can name a learner that is not on offer, and then none is chosen.
  const chosen = offerFor(offers, plan.learner ?? offer.name);
  return (
    <div class="train-toolbar">
      <fieldset class="switch learners" aria-label="Learner">
        {offers.map((each) => {
          const { plain, term } = learnerWords(each.name);
          return (
            <button
              key={each.name}
              type="button"
              aria-pressed={each === chosen}
              onClick={() => each !== chosen && choose(each)}
            >
              {plain} <span>{term}</span>
            </button>
          );
        })}
      </fieldset>
      <Button {...mainButton(session)} />
      <Button icon="unwind" disabled={!run && !isExpired && overlays.length === 0} onClick={reset}>
        Reset
      </Button>
    </div>
  );
}
