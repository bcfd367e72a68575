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
  /** The ladder of an agent that stands on one. */
  contest?: string;
  contest_title?: string;
}

export interface Skill {
  rating: number;
  /** Two standard deviations. */
  margin: number;
  provisional: boolean;
}

export interface SeatResult extends Named {
  score: number;
  /** 1 for a win, a half for a draw and 0 for a loss; null in a game for one. */
  points: number | null;
  /** After the match, if it was rated. */
  skill: Skill | null;
  change: number | null;
  exemption: "streak" | "newcomer" | "practice" | null;
}

export interface MatchResult {
  match: string;
  game: string;
  kind: string;
  /** What the game calls that kind. */
  title: string;
  rated: boolean;
  challenge: boolean;
  finished_at: string;
  seats: SeatResult[];
}

export interface ResultsPage {
  results: MatchResult[];
  next: string | null;
}

export interface WinsAndLosses {
  wins: number;
  draws: number;
  losses: number;
  match: string;
}

export interface Ranked {
  /** Null for somebody without a nickname. */
  rank: number | null;
}

export type Rating = Skill & WinsAndLosses & Ranked;

export interface BestScore extends Ranked {
  score: number;
  match: string;
  reached_at: string;
}

export interface Rung {
  player: string;
  contest: string;
  contest_title: string;
  rung: number;
  name: string;
  skill: Skill | null;
  /** Its `match` is the first win, and until then the latest. */
  record: WinsAndLosses | null;
}

export interface Ladders {
  rating: Rating | null;
  ladders: Rung[];
}

export interface GameRecord extends Ladders {
  game: string;
  trail: (Skill & { match: string })[];
  best: BestScore | null;
}

export interface Profile extends Named {
  player: string;
  own: boolean;
  game?: string;
  blurb?: string;
  games: GameRecord[];
}

export type Side = "humans" | "draws" | "machines";

export type Tally = { game: string } & Record<Side, { matches: number; match: string | null }>;
