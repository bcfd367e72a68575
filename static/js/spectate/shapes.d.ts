// What spectators' frames add: see docs/protocol.md.

import type { Board, Decision } from "../net/protocol";

/** A machine's reasons for a move that it has made. */
export interface Remark {
  seat: number;
  board: number;
  /** The board's step before that move. */
  step: number;
  /** The board as it stood then, where thinking is delayed. */
  position: Board | null;
  /** Its best few candidates, without their views, terms and lines. */
  decision: Decision;
  /** How many candidates there were in all. */
  weighed: number;
}
