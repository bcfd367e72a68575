// The shapes of docs/api.md.

import type { Boot, Frame } from "../net/protocol";
import type { Named } from "../players/players";

export interface HomeBoot extends Boot {
  pitch: { headline: string; line: string };
  trademarks: string | null;
}

export interface Playing {
  match: string;
  game: string;
  kind: string;
  rated: boolean;
  seats: Named[];
  lead: Frame["lead"];
  watching: number;
}
