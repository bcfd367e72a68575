import { useWord } from "../shell/context.js";

/** @import { Live } from "../net/live.js" */

/**
 * Why a spectator gets no analysis of this place yet.
 * @param {{ live: Live, board: number, isOnRecord: boolean }} props whether a machine's own reasons were wanted
 */
export function Embargo({ live: { header, frame }, board, isOnRecord }) {
  const move = useWord("move");
  if (header.rated && !isOnRecord) {
    return <p class="idle">This match is rated, so no agent gives an opinion on it until it ends.</p>;
  }
  const hasEarlier = frame.embargo[board][isOnRecord ? "decision" : "opinion"] !== 0;
  return (
    <p class="idle">
      This match is live, so analysis is delayed and cannot help a player.{" "}
      {hasEarlier ? `Step back to an earlier ${move}.` : `It opens after a few more ${move}s.`}
    </p>
  );
}
