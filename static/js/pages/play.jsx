import { useEffect, useRef } from "preact/hooks";
import { send } from "../net/live.js";
import { useGame } from "../shell/context.js";
import { startOf, useLaunch } from "../shell/launch.js";
import { Failure, Loading } from "../shell/notice.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { optionSettings, parseSpec } from "../shell/spec.js";
import { Solo } from "./solo.jsx";

/** @import { Boot } from "../net/protocol" */
/** @import { Options } from "../shell/spec.js" */

/** @param {{ boot: Boot }} props */
export function Play({ boot }) {
  const game = useGame();
  const query = useQuery();
  const { live, error, mistake, launch } = useLaunch();
  const ordinaryBest = useRef(boot.best ?? 0);

  useEffect(() => {
    if (query.match) return;
    const start = startOf(game, query);
    const unchanged = start.game === game.name && !query.seed && !query.position;
    const choices = [...Object.keys(game.options.properties ?? {}), "usual"];
    const isBare = unchanged && !choices.some((choice) => choice in query);
    const campaign = isBare ? game.ui.campaign : undefined;
    if (campaign && boot.left_off) {
      const { match, game: spec } = boot.left_off;
      setQuery({ ...optionSettings(game.options, parseSpec(spec).options), match });
    } else if (unchanged && boot.match && !campaign) setQuery({ match: boot.match });
    else {
      const opening = campaign?.opening(game.tables);
      launch({ kind: "solo", ...startOf(game, { ...query, ...opening }) }, opening);
    }
  }, []);

  const spectating =
    live !== null && (live.header.you === null || live.header.kind !== "solo" || !!live.header.challenge);
  useEffect(() => {
    if (spectating) location.replace(`/${live.header.challenge ? "try" : "match"}/${live.header.id}`);
  }, [spectating]);

  /** @param {Options} [chosen] */
  function startAgain(chosen = query) {
    const settings = { ...optionSettings(game.options, chosen), seed: chosen.seed, position: undefined };
    // Ending the old game keeps it from being resumed later. If that is lost, the new one still starts.
    const resign = () => live?.frame.phase === "over" || send("resign").catch(() => {});
    launch({ kind: "solo", ...startOf(game, settings) }, settings, resign);
  }

  if (error) return <Failure error={error} />;
  if (!live || spectating) return <Loading />;
  return <Solo key={live.header.id} live={live} ordinaryBest={ordinaryBest} mistake={mistake} onStart={startAgain} />;
}
