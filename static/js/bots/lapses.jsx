import { useEffect, useRef } from "preact/hooks";
import { count } from "../shell/format.js";
import { toast } from "../shell/messages.js";

/** @import { Live } from "../net/live.js" */
/** @import { Lapse } from "../net/protocol" */

/** @type {Record<Lapse, string>} */
export const LAPSES = {
  timeout: "ran out of time",
  illegal: "gave no legal move",
  disconnect: "was disconnected",
};

/** @param {Live} live */
const lapsesIn = ({ header, frame }) =>
  header.seats.flatMap(({ name, bot }, seat) =>
    Object.entries((bot && frame.lapses?.[seat]) || {}).map(([lapse, moves]) => ({
      key: `${seat} ${lapse}`,
      what: `${name} ${LAPSES[/** @type {Lapse} */ (lapse)]}`,
      cost: count(moves, "move"),
    })),
  );

/**
 * The moves that the server has made for bots, and why. The first of each kind is also said aloud.
 * @param {{ live: Live }} props
 */
export function Lapses({ live }) {
  const lapses = lapsesIn(live);
  const told = useRef(lapses.map(({ key }) => key));
  useEffect(() => {
    const fresh = lapses.find(({ key }) => !told.current.includes(key));
    if (fresh && live.header.you !== null) toast(`${fresh.what}, so a move was played for it.`);
    told.current = lapses.map(({ key }) => key);
  }, [lapses.length]);
  if (lapses.length === 0) return null;
  return <p class="lapses small faint">{lapses.map(({ what, cost }) => `${what} (${cost}).`).join(" ")}</p>;
}
