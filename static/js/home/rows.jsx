import { loadGameUi } from "../games/registry.js";
import { useAnswer } from "../net/answer.js";
import { faceFor, When } from "../players/figures.jsx";
import { PlayerName } from "../players/name.jsx";
import { number, outcomeWords } from "../shell/format.js";
import { Portrait } from "../shell/portrait.jsx";
import { replayOf } from "../shell/query.js";
import { formatTitle } from "../shell/titles.js";

/** @import { ComponentChildren } from "preact" */
/** @import { MatchResult, Named } from "../players/players" */
/** @import { Playing } from "./home" */

/** @param {{ seat: Named }} props */
const Name = ({ seat }) => <PlayerName name={seat.name} bot={seat.species === "bot"} />;

/** @param {{ href: string, seat: Named, facts: unknown[], aside: ComponentChildren, children: ComponentChildren }} props */
function Row({ href, seat, facts, aside, children }) {
  return (
    <li>
      <a class="news-row" href={href}>
        <Portrait face={faceFor(seat)} />
        <span class="news-who">{children}</span> <small>{facts.filter(Boolean).join(" · ")}</small>{" "}
        <span class="news-aside">{aside}</span>
      </a>
    </li>
  );
}

/** @param {{ match: Playing }} props */
export function PlayingRow({ match: { match, kind, rated, seats, lead, watching, game } }) {
  const glossary = useAnswer(loadGameUi, game).value?.glossary;
  const facts = [formatTitle(game, kind), rated && "rated", watching && `${number(watching)} watching`];
  const aside = lead && (
    <>
      <b>{lead.values.map(number).join(" – ")}</b> <small>{glossary?.[lead.label] ?? lead.label}</small>
    </>
  );
  return (
    <Row href={`/match/${match}`} seat={seats[1]} facts={facts} aside={aside}>
      <Name seat={seats[0]} /> <i>against</i> <Name seat={seats[1]} />
    </Row>
  );
}

/** @param {{ result: MatchResult }} props */
export function ResultRow({ result: { match, kind, rated, seats, finished_at, game } }) {
  const [best, other] = seats.toSorted((a, b) => (b.points ?? 0) - (a.points ?? 0));
  const facts = [formatTitle(game, kind), rated && "rated"];
  return (
    <Row
      href={replayOf(match)}
      seat={best}
      facts={facts}
      aside={
        <small>
          <When time={finished_at} />
        </small>
      }
    >
      <Name seat={best} /> <i>{other ? outcomeWords(best.points) : "scored"}</i>{" "}
      {other ? <Name seat={other} /> : number(best.score)}
    </Row>
  );
}
