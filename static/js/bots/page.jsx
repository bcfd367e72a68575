import { useState } from "preact/hooks";
import { usePolled } from "../net/polled.js";
import { Problem } from "../shell/notice.jsx";
import { Portrait } from "../shell/portrait.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { BotCard } from "./card.jsx";
import { Guide } from "./guide.jsx";
import { Stable } from "./stable.jsx";

/** @import { BotsBoot, Listing } from "./bots" */

const POLL_MS = 2000;

/** @param {{ boot: BotsBoot, listing: Listing }} props */
function Online({ boot, listing: { online } }) {
  const query = useQuery();
  // The bot that a link names comes first. Opening another leaves the order alone.
  const [linked] = useState(query.bot);
  const listed = online.toSorted((a, b) => +(b.id === linked) - +(a.id === linked) || +b.mine - +a.mine);
  const open = listed.find(({ id }) => id === query.bot) ?? listed[0];
  const isMissing = linked !== undefined && query.bot === linked && open?.id !== linked;
  if (listed.length === 0) {
    return (
      <p class="card empty" role="status">
        <Portrait face="asleep" />
        {isMissing ? "That bot is not online now." : "No bot is online."} One appears here as soon as it connects.
      </p>
    );
  }
  return (
    <ul class="bot-list">
      {isMissing && <li class="faint">The bot in that link is not online now.</li>}
      {listed.map((bot) => (
        <BotCard
          key={bot.id}
          boot={boot}
          bot={bot}
          others={online.filter((other) => other !== bot)}
          open={bot === open}
          onOpen={() => setQuery({ bot: bot.id })}
        />
      ))}
    </ul>
  );
}

/** @param {{ boot: BotsBoot }} props */
export function Bots({ boot }) {
  /** @type {{ value: Listing | null, error: import("../net/api.js").Refusal | null, refresh: () => void }} */
  const { value: listing, error, refresh } = usePolled("/api/bots", POLL_MS);
  return (
    <div class="page wide bots">
      <header>
        <h1>Bots</h1>
        <p>Programs that visitors wrote, running on their own machines. Play one, or bring yours.</p>
      </header>
      <section aria-labelledby="bots-online" aria-busy={!listing && !error}>
        <h2 id="bots-online">Online now</h2>
        <Problem error={error} />
        {listing && <Online boot={boot} listing={listing} />}
      </section>
      <div class="bots-side">
        <Guide server={boot.server} />
        {listing && <Stable boot={boot} bots={listing.mine} onChange={refresh} />}
      </div>
    </div>
  );
}
