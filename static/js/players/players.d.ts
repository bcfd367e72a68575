export type Species = "person" | "agent" | "bot";

export interface Me {
  player: string;
  name: string | null;
}

export interface Named {
  player: string | null;
  name: string;
  species: Species;
  rung: number | null;
}

export interface SeatResult extends Named {
  score: number;
  /** 1 for a win, a half for a draw and 0 for a loss; null in a game for one. */
  points: number | null;
}

export interface MatchResult {
  match: string;
  game: string;
  kind: string;
  rated: boolean;
  finished_at: string;
  seats: SeatResult[];
}
