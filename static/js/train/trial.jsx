// A checkpoint on trial: in a race, or in the inspector. Both stay on this page, so that its run goes on meanwhile.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { Theatre } from "../inspector/theatre.jsx";
import { createMatch } from "../net/api.js";
import { send, useLive } from "../net/live.js";
import { Contest } from "../pages/contest.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { complain } from "../shell/messages.js";
import { Failure, Loading } from "../shell/notice.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { parseSpec } from "../shell/spec.js";

/** @import { Header, NewMatch } from "../net/protocol" */
/** @import { Checkpoint, Run } from "../net/training" */

const BACK = "Back to training";
const INSPECTORS_SETTINGS = { move: null, pace: null, edit: null, tuned: null, coach: null, opinion: null };

/**
 * @param {NewMatch} request
 * @param {Checkpoint} [checkpoint] stays picked, for the way back
 */
const open = (request, checkpoint) =>
  createMatch(request).then(
    (match) => setQuery({ match, ...(checkpoint && { checkpoint: checkpoint.number }) }),
    complain,
  );

/** @type {(run: Run, checkpoint: Checkpoint) => unknown} */
export const race = (run, checkpoint) =>
  open({ kind: "race", game: parseSpec(run.game).name, agent: checkpoint.agent }, checkpoint);

/** @type {(run: Run, checkpoint: Checkpoint) => unknown} */
export const inspect = (run, checkpoint) =>
  open({ kind: "watch", game: run.game, agents: [checkpoint.agent], pace: 0 }, checkpoint);

/**
 * A watched agent goes by its spec, which here would be the name of a file.
 * @param {Header} header
 * @param {string | undefined} checkpoint
 * @returns {Header}
 */
function named(header, checkpoint) {
  if (header.kind !== "watch" || !checkpoint) return header;
  return { ...header, seats: header.seats.map((seat) => ({ ...seat, name: `Checkpoint ${checkpoint}` })) };
}

/** @param {{ match: string }} props */
export function Trial({ match }) {
  const game = useGame();
  const { checkpoint } = useQuery();
  const { live: joined, error } = useLive(match);
  const header = useMemo(() => joined && named(joined.header, checkpoint), [joined?.header]);
  useLayoutEffect(() => void scrollTo(0, 0), []);
  if (error) return <Failure error={error} />;
  if (!joined || !header) return <Loading />;

  const live = { ...joined, header };
  const contest = game.contests.find(({ name }) => name === header.kind);
  const agent = header.seats.find((seat) => seat.agent !== null)?.agent;
  if (contest && agent && header.you !== null) {
    const rematch = () => open({ kind: "race", game: game.name, agent });
    return <Contest key={header.id} live={live} contest={contest} you={header.you} onStart={rematch} exit={BACK} />;
  }

  function leave() {
    // If this is lost, the match only runs on to its end.
    if (live.header.owner && !live.frame.result) send("pace", { pace: 0 }).catch(() => {});
    setQuery({ match: null, ...INSPECTORS_SETTINGS });
  }
  return (
    <Theatre live={live}>
      <div>
        <Button icon="back" onClick={leave}>
          {BACK}
        </Button>
      </div>
    </Theatre>
  );
}
