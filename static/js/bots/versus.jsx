import { useErrand } from "../net/errand.js";
import { usePolled } from "../net/polled.js";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { complain } from "../shell/messages.js";
import { Portrait } from "../shell/portrait.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { latencyOf, startMatch } from "./orders.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Bot } from "./bots" */

const POLL_MS = 4000;
const MOST_LISTED = 3;

/**
 * Starts a contest against a bot, on the Versus page.
 * @param {{ bot: string, kind: string, look?: "primary", icon?: "again", children: ComponentChildren }} props
 */
export function PlayBot({ bot, kind, ...button }) {
  const game = useGame().name;
  const practice = Boolean(useQuery().practice);
  const { run, running } = useErrand();
  const play = () =>
    startMatch(bot, { game, kind, practice }).then((match) => setQuery({ format: kind, match }), complain);
  return <Button {...button} disabled={running} onClick={() => run(play)} />;
}

/**
 * The bots that play this contest, if any are online.
 * @param {{ kind: string }} props
 */
export function OnlineBots({ kind }) {
  const format = `${useGame().name}/${kind}`;
  const { practice } = useQuery();
  /** @type {Bot[]} */
  const online = usePolled("/api/bots", POLL_MS).value?.online ?? [];
  const bots = online.filter(({ games }) => games.includes(format));
  if (bots.length === 0) return null;
  const listed = bots.toSorted((a, b) => +b.mine - +a.mine || +a.busy - +b.busy).slice(0, MOST_LISTED);
  return (
    <section class="lobby-bots" aria-label="Visitors' bots">
      <p class="small faint">
        Or a visitor's bot. <a href="/bots">{bots.length > listed.length ? `See all ${bots.length}` : "Bring yours"}</a>
      </p>
      {listed.map((bot) => (
        <div key={bot.id} class="bot-head">
          <Portrait face="bot" />
          <strong>
            <bdi>{bot.name}</bdi> {bot.busy && <span class="tag">Busy</span>}
          </strong>
          <small>
            {bot.rated && !practice ? "Rated" : "Unrated"} · {latencyOf(bot)}
          </small>
          <PlayBot bot={bot.id} kind={kind}>
            Challenge<span class="unseen"> {bot.name}</span>
          </PlayBot>
        </div>
      ))}
    </section>
  );
}
