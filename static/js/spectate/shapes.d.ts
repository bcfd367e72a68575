// What spectators' frames add: see docs/spectating.md.

import type { Board, Decision } from "../net/protocol";

/** A machine's reasons for a move that it has made. */
export interface Remark {
  seat: number;
  board: number;
  /** The board as it stood before that move. */
  position: Board;
  /** Its best few candidates, without their views, terms and lines. */
  decision: Decision;
  /** How many candidates there were in all. */
  weighed: number;
}
