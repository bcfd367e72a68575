import { useState } from "preact/hooks";
import { Switch } from "../shell/button.jsx";
import { Dialog } from "../shell/dialog.jsx";
import { Problem } from "../shell/notice.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { useFetched } from "./fetched.js";
import { Change, RatingFigure } from "./figures.jsx";
import { useMe } from "./me.js";
import { NicknameForm } from "./nickname.jsx";

/** @import { Answer } from "../net/answer.js" */
/** @import { Header } from "../net/protocol" */
/** @import { MatchResult, Skill } from "./players" */

const STAKES = [
  { title: "Rated", value: false },
  { title: "Practice", value: true },
];
/** @type {Record<string, string>} */
const EXEMPTIONS = {
  streak: "No change: one of you was already five wins ahead today.",
  newcomer: "No change: your opponent is new, and rated far below you.",
};

/** @param {HTMLElement | null} element */
const focus = (element) => element?.focus();

/** @param {{ paced: boolean, rating?: Skill | null }} props a chosen pace makes it practice */
export function StakeChoice({ paced, rating }) {
  const practice = Boolean(useQuery().practice) || paced;
  return (
    <div class="stake-choice">
      <Switch
        small
        label="Stakes"
        choices={STAKES}
        value={practice}
        onPick={(picked) => setQuery(picked ? { practice: 1 } : { practice: null, pace: null })}
      />
      <p class="faint small">
        {practice ? "Your rating and your ladder stay as they are." : "No hints, and a minute away loses the match."}{" "}
        {rating && (
          <span>
            Your rating is <RatingFigure skill={rating} />
          </span>
        )}
      </p>
    </div>
  );
}

/** @param {{ header: Header }} props */
export function StakeTag({ header: { rated, challenge } }) {
  if (challenge) return null;
  return <span class={`tag stake ${rated ? "accent" : ""}`}>{rated ? "Rated" : "Practice"}</span>;
}

/**
 * Offers a nickname to somebody who has none. It waits for a press, so that no key meant for the game is typed.
 * @param {{ board: string }} props where they will then appear
 */
export function NicknameOffer({ board }) {
  const me = useMe();
  const [stage, setStage] = useState("offered");
  if (stage === "named") {
    return (
      <a class="small" href={board} ref={focus}>
        See yourself on the leaderboard
      </a>
    );
  }
  if (me?.name !== null) return null;
  return (
    <>
      <button type="button" class="nickname-offer" onClick={() => setStage("typing")}>
        Join the leaderboard
      </button>
      {stage === "typing" && (
        <Dialog title="Choose a nickname" onClose={() => setStage("offered")}>
          <div class="small-dialog">
            <p class="faint">There is no sign-up. Everybody can see it, and you can change it or delete it later.</p>
            <NicknameForm focused onSaved={() => setStage("named")} />
          </div>
        </Dialog>
      )}
    </>
  );
}

/**
 * What a finished rated match did to the visitor's rating.
 * @param {{ match: string, seat: number }} props
 */
export function RatingNews({ match, seat }) {
  /** @type {Answer<{ result: MatchResult | null }>} */
  const { value, error, retry } = useFetched(`/api/results/${match}`);
  const own = value?.result?.seats[seat];
  return (
    <div class="rating-news">
      <p role="status">
        {own?.skill ? (
          <>
            <a href="/me">Your rating</a> <RatingFigure skill={own.skill} /> <Change change={own.change ?? 0} />
          </>
        ) : (
          value && <small>This match was not rated after all.</small>
        )}
      </p>
      {own?.exemption && <small>{EXEMPTIONS[own.exemption]}</small>}
      <Problem error={error} retry={retry} />
      {own?.skill && <NicknameOffer board={`/leaderboard?game=${value?.result?.game}`} />}
    </div>
  );
}
