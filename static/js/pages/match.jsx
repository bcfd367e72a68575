import { useState } from "preact/hooks";
import { FollowRematch } from "../friends/rematch.jsx";
import { Theatre } from "../inspector/theatre.jsx";
import { hasReplay, useLive } from "../net/live.js";
import { ReviewButton } from "../review/button.jsx";
import { Button } from "../shell/button.jsx";
import { Failure, Loading } from "../shell/notice.jsx";
import { replayOf, setQuery, useQuery } from "../shell/query.js";
import { Spectacle } from "../spectate/spectacle.jsx";

/** @import { Live } from "../net/live.js" */
/** @import { Boot } from "../net/protocol" */

/**
 * Somebody else's game opens as a spectacle while it is live, and stays one until its result has been seen.
 * @param {{ live: Live }} props
 */
function Screen({ live }) {
  const { header, frame } = live;
  const { move, edit, inspect } = useQuery();
  const [linksToPlace] = useState(move !== undefined || edit !== undefined);
  const [isOnShow] = useState(header.you === null && header.kind !== "watch" && !frame.result);
  const page = `/match/${header.id}`;
  if (!isOnShow) return <Theatre live={live} />;
  if (inspect || linksToPlace) {
    return <Theatre live={live}>{!frame.result && <a href={page}>Back to the live view</a>}</Theatre>;
  }
  const actions = (
    <Button look="quiet" icon="search" onClick={() => setQuery({ inspect: 1 })}>
      Inspect
    </Button>
  );
  const ending = (
    <>
      <FollowRematch live={live} />
      {hasReplay(frame) && (
        <>
          <Button look="primary" icon="play" href={replayOf(header.id)}>
            Replay
          </Button>
          <ReviewButton match={header.id} />
        </>
      )}
    </>
  );
  return (
    <div class="auditorium">
      <Spectacle live={live} actions={actions} ending={ending} />
    </div>
  );
}

/** @param {{ boot: Boot }} props */
export function Match({ boot }) {
  const { live, error } = useLive(boot.match);
  if (error) return <Failure error={error} />;
  return live ? <Screen live={live} /> : <Loading />;
}
