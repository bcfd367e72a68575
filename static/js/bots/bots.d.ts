import type { Boot } from "../net/protocol";

export interface Bot {
  id: string;
  name: string;
  mine: boolean;
  /** Whether the visitor's match against it would be rated. */
  rated: boolean;
  online: boolean;
  /** Formats, such as "snake/duel". */
  games: string[];
  latency_ms: number | null;
  busy: boolean;
  matches: { id: string; game: string; names: string[] }[];
}

export interface Listing {
  online: Bot[];
  mine: Bot[];
}

export interface BotMatch {
  game: string;
  kind: string;
  rung?: number;
  rival?: string;
  practice?: boolean;
}

export interface Issued {
  id: string;
  name: string;
  token: string;
}

export interface BotsBoot extends Boot {
  /** The rungs' names, by game and contest. */
  ladders: Record<string, Record<string, string[]>>;
  server: string;
  most: number;
}
