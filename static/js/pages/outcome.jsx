import { useEffect } from "preact/hooks";
import { PlayBot } from "../bots/versus.jsx";
import { Rematch } from "../friends/rematch.jsx";
import { hasReplay, isBetweenPeople } from "../net/live.js";
import { RatingNews, StakeTag } from "../players/stake.jsx";
import { ReviewButton } from "../review/button.jsx";
import { Button } from "../shell/button.jsx";
import { sentence } from "../shell/format.js";
import { Veil } from "../shell/notice.jsx";
import { link } from "../shell/query.js";
import { playNotes, tune } from "../shell/sound.js";
import { Standings, verdict } from "../shell/standings.jsx";

/** @import { Result } from "../net/protocol" */
/** @import { ContestProps } from "./contest.jsx" */

/**
 * The result of a contest, and where to go from it.
 * @param {ContestProps & { result: Result }} props
 */
export function Outcome({ live, contest, you, result, onStart }) {
  const { header, frame } = live;
  const won = result.winner === you;
  const rung = header.seats.find((seat) => seat.rung !== null)?.rung ?? null;
  const bot = header.seats.find((seat) => seat.bot)?.player;
  const next = won && rung !== null ? contest.ladder.at(rung) : undefined;

  useEffect(() => {
    if (!result.void) playNotes(tune(won ? [7, 12, 16, 19, 24] : [7, 4, 0]));
  }, []);

  return (
    <Veil title={verdict(header, result)}>
      <p>
        {sentence(result.reason)} {!header.rated && <StakeTag header={header} />}
      </p>
      <Standings header={header} result={result} boards={frame.boards} />
      {header.rated && !result.void && <RatingNews match={header.id} seat={you} />}
      <div class="actions">
        {next && (
          <Button look="primary" icon="forward" onClick={() => onStart(contest.name, (rung ?? 0) + 1)}>
            Next: {next.name}
          </Button>
        )}
        {isBetweenPeople(header) ? (
          header.seats[1 - you].player && <Rematch live={live} />
        ) : bot ? (
          <PlayBot bot={bot} kind={contest.name} look="primary" icon="again">
            Rematch
          </PlayBot>
        ) : (
          <Button look={next ? undefined : "primary"} icon="again" onClick={() => onStart(contest.name, rung ?? 1)}>
            Rematch
          </Button>
        )}
        {hasReplay(frame) && (
          <>
            <ReviewButton match={header.id} />
            <Button icon="search" href={link(`/match/${header.id}`, { move: 0 })}>
              Step through
            </Button>
          </>
        )}
      </div>
    </Veil>
  );
}
