import { Theatre } from "../inspector/theatre.jsx";
import { useLive } from "../net/live.js";
import { Failure, Loading } from "../shell/notice.jsx";

/** @import { Boot } from "../net/protocol" */

/** @param {{ boot: Boot }} props */
export function Match({ boot }) {
  const { live, error } = useLive(boot.match);
  if (error) return <Failure error={error} />;
  return live ? <Theatre live={live} /> : <Loading />;
}
