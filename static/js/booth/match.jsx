import { useEffect } from "preact/hooks";
import { useLive } from "../net/live.js";
import { Contest } from "../pages/contest.jsx";
import { ReviewButton } from "../review/button.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { sentence } from "../shell/format.js";
import { Failure, Loading, Veil } from "../shell/notice.jsx";
import { Standings, verdict } from "../shell/standings.jsx";

/** @import { Boot } from "../net/protocol" */

const BOOTH = "/booth";

/** @param {{ boot: Boot }} props */
export function BoothMatch({ boot }) {
  const { live, error } = useLive(boot.match);
  const contest = useGame().contests.find(({ name }) => name === live?.header.kind);
  const you = live?.header.you ?? null;
  const result = live?.frame.result;
  const isElsewhere = live !== null && (you === null || !contest);
  useEffect(() => {
    if (isElsewhere) location.replace(`/match/${boot.match}`);
    else if (result?.void) location.replace(BOOTH);
  }, [isElsewhere, result?.void]);

  if (error) return <Failure error={error} />;
  if (!live || !contest || you === null || result?.void) return <Loading />;
  const ending = result && (
    <Veil title={verdict(live.header, result)}>
      <p>{sentence(result.reason)}</p>
      <Standings header={live.header} result={result} boards={live.frame.boards} />
      <div class="actions">
        <Button look="primary" icon="again" href={BOOTH}>
          Back to the booth
        </Button>
        <ReviewButton match={live.header.id} />
      </div>
    </Veil>
  );
  return (
    <Contest
      live={live}
      contest={contest}
      you={you}
      onStart={() => location.assign(BOOTH)}
      ending={ending}
      actions={false}
    />
  );
}
