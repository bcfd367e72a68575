import { useFetched } from "../players/fetched.js";
import { ShareButton } from "../share/links.jsx";
import { useGame } from "../shell/context.js";
import { number, outcomeWords } from "../shell/format.js";
import { Name } from "../shell/seats.jsx";
import { formatTitle } from "../shell/titles.js";

/** @import { Answer } from "../net/answer.js" */
/** @import { Header } from "../net/protocol" */
/** @import { MatchResult } from "../players/players" */

/** @param {{ header: Header, seat: number, result: MatchResult }} props */
function Upshot({ header, seat, result: { seats } }) {
  const { points, score } = seats[seat];
  const who = <Name header={header} seat={seat} />;
  if (seats.length === 1) {
    return (
      <p>
        {who} scored {number(score)}
      </p>
    );
  }
  if (points === null) return null;
  return (
    <p>
      {who} {outcomeWords(points)} <Name header={header} seat={1 - seat} />
    </p>
  );
}

/**
 * Which match this is and how it ended, since whoever follows a shared link has seen neither.
 * @param {{ header: Header, seat: number, path: string }} props `path` is what to share
 */
export function Heading({ header, seat, path }) {
  const { name } = useGame();
  /** @type {Answer<{ result: MatchResult | null }>} */
  const { value } = useFetched(`/api/results/${header.id}`);
  return (
    <div class="review-heading">
      <h1>{formatTitle(name, header.kind)} review</h1>
      {value?.result && <Upshot header={header} seat={header.you ?? seat} result={value.result} />}
      <ShareButton path={path} />
    </div>
  );
}
