import { useEffect } from "preact/hooks";
import { useGame } from "../shell/context.js";
import { useLaunch } from "../shell/launch.js";
import { Failure, Loading } from "../shell/notice.jsx";
import { useQuery } from "../shell/query.js";
import { useWayBack } from "../shell/way-back.jsx";
import { Contest } from "./contest.jsx";
import { Lobby } from "./lobby.jsx";

export function Versus() {
  const game = useGame();
  const query = useQuery();
  const { live, error, launch } = useLaunch();
  useWayBack(live);

  /**
   * @param {string} format
   * @param {number} rung
   */
  function start(format, rung) {
    const timed = game.contests.some(({ name, layout }) => name === format && layout === "timed");
    // -1 has the server say what a pace must be.
    const pace = timed && query.pace ? Number(query.pace) || -1 : undefined;
    launch({ kind: format, game: game.name, rung, pace, practice: Boolean(query.practice) }, { format, rung });
  }

  const contest = game.contests.find(({ name }) => name === live?.header.kind);
  const you = live?.header.you ?? null;
  const spectating = live !== null && (you === null || !contest || !!live.header.challenge);
  useEffect(() => {
    if (spectating) location.replace(`/${live.header.challenge ? "try" : "match"}/${live.header.id}`);
  }, [spectating]);

  if (error) return <Failure error={error} />;
  if (!query.match) return <Lobby onStart={start} />;
  if (!live || !contest || you === null) return <Loading />;
  return <Contest key={live.header.id} live={live} contest={contest} you={you} onStart={start} />;
}
