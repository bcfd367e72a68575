import { useEffect, useRef, useState } from "preact/hooks";
import { request } from "../net/api.js";
import { isBetweenPeople } from "../net/live.js";
import { usePolled } from "../net/polled.js";
import { useSummons } from "../shell/attendance.jsx";
import { Button } from "../shell/button.jsx";
import { complain } from "../shell/messages.js";
import { setQuery } from "../shell/query.js";
import { Name, nameOf } from "../shell/seats.jsx";
import { useNews } from "./news.js";

/** @import { Live } from "../net/live.js" */
/** @import { Offer } from "./friends" */

/** @type {Offer} */
const NO_OFFER = { offered_by: null, match: null };

/** @param {string} match */
const pathOf = (match) => `/api/matches/${match}/rematch`;

/**
 * One person offers, and the other accepts or declines.
 * @param {{ live: Live }} props
 */
export function Rematch({ live: { header } }) {
  const { news, tell } = useNews(pathOf(header.id), NO_OFFER);
  const [declined, setDeclined] = useState(false);
  const rival = 1 - (header.you ?? 0);
  const [mine, theirs] = [news.offered_by === header.you, news.offered_by === rival];

  // Whoever comes back to an old match is offered the way on, and not sent along it.
  const agreed = useRef(false);
  useEffect(() => {
    if (news.match && agreed.current) setQuery({ match: news.match });
    else if (!news.match) {
      if (agreed.current && news.offered_by === null) setDeclined(true);
      agreed.current = mine || (agreed.current && theirs);
    }
  }, [news]);
  useSummons(theirs && !news.match ? `${nameOf(header, rival)} wants a rematch` : null);

  /** @param {boolean} wanted */
  function answer(wanted) {
    setDeclined(false);
    agreed.current = false;
    request(pathOf(header.id), JSON.stringify({ wanted })).then((offer) => {
      agreed.current = wanted;
      tell(offer);
    }, complain);
  }

  if (news.match) {
    return (
      <Button look="primary" icon="forward" onClick={() => setQuery({ match: news.match })}>
        To the rematch
      </Button>
    );
  }
  const remark = theirs ? "wants a rematch." : mine ? "has your offer." : declined && "did not take up the rematch.";
  return (
    <>
      <Button look={mine ? undefined : "primary"} icon={mine ? "close" : "again"} onClick={() => answer(!mine)}>
        {mine ? "Withdraw" : theirs ? "Accept rematch" : "Rematch"}
      </Button>
      {theirs && <Button onClick={() => answer(false)}>Decline</Button>}
      <p class="small rematch-news" role="status">
        {remark && <Name header={header} seat={rival} />} {remark}
      </p>
    </>
  );
}

/** @param {{ match: string }} props */
function Onward({ match }) {
  const next = usePolled(pathOf(match), 2000).value?.match;
  if (!next) return null;
  return (
    <Button look="primary" icon="eye" href={`/match/${next}`}>
      Watch the rematch
    </Button>
  );
}

/**
 * For spectators: the way to a rematch, once there is one.
 * @param {{ live: Live }} props
 */
export function FollowRematch({ live: { header, frame } }) {
  return frame.result && isBetweenPeople(header) && !header.imported ? <Onward match={header.id} /> : null;
}
