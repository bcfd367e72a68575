// What POST /api/ratings answers. docs/designer.md says what each figure means.

export interface Estimate {
  value: number;
  ci95: [number, number] | null;
}

export interface Skill {
  games: number;
  pass_rate: Estimate | null;
  /** By move limit, from 0. It stops where every game has passed. */
  pass_curve: number[] | null;
  suggested_moves: { value: number | null; ci95: [number | null, number | null]; pass_rate: number } | null;
  suggested_score: number | null;
  score: Estimate;
  score_counts: number[];
  shuffles: number;
  shuffled: Estimate;
  /** Tiles in a game, as rows. */
  cleared: number[][];
}

export interface Change {
  games: number;
  pass_rate: Estimate | null;
  score: Estimate;
}

export interface Rating {
  goal: string | null;
  moves: number;
  horizon: number;
  score_edges: number[];
  skills: Record<string, Skill | undefined>;
  change: Record<string, Change | undefined> | null;
  progress: number;
  done: boolean;
}

export interface RatingRequest {
  level: string;
  against: string | null;
  target: number;
}
