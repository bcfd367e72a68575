import { useState } from "preact/hooks";
import { Problem } from "../shell/notice.jsx";
import { useFetched } from "./fetched.js";
import { Change, RatingFigure } from "./figures.jsx";
import { useMe } from "./me.js";
import { NicknameForm } from "./nickname.jsx";

/** @import { Answer } from "../net/answer.js" */
/** @import { Header } from "../net/protocol" */
/** @import { MatchResult } from "./players" */

const EXEMPTIONS = {
  streak: "No change: one of you was already five wins ahead today.",
  newcomer: "No change: your opponent is new, and rated far below you.",
};

/** @param {{ header: Header }} props */
export function StakeTag({ header: { rated, challenge } }) {
  if (challenge) return null;
  return <span class={`tag stake ${rated ? "accent" : ""}`}>{rated ? "Rated" : "Practice"}</span>;
}

/**
 * Offers a nickname to somebody who has none. It starts closed, so that no key meant for the game is typed into it.
 * @param {{ board: string }} props where they will then appear
 */
export function NicknameOffer({ board }) {
  const me = useMe();
  const [stage, setStage] = useState("offered");
  if (stage === "named") {
    return (
      <a class="small" href={board} ref={(link) => link?.focus()}>
        See yourself on the leaderboard
      </a>
    );
  }
  if (me?.name !== null) return null;
  if (stage === "typing") return <NicknameForm focused onSaved={() => setStage("named")} />;
  return (
    <button type="button" class="nickname-offer" onClick={() => setStage("typing")}>
      Choose a nickname to join the leaderboard
    </button>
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
