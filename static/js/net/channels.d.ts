// The live boards. docs/api.md describes each field.

import type { Board } from "./protocol";

/** One board of a clip: its move takes `ms`, and it then stays for `rest`. */
export interface Shot extends Board {
  ms: number;
  rest: number;
}

export interface Clip {
  id: string;
  player: { name: string; blurb: string; rung: number };
  ms: number;
  boards: Shot[];
}
