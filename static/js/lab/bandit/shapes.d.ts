// The answers of POST /api/lab/bandit/…

/** The posterior of an arm's odds, from a flat prior. Odds here are from 0 to 1. */
export interface Belief {
  /** Odds, and how likely they are beside the likeliest. */
  outline: [number, number][];
  /** The ends of its middle 90%. */
  low: number;
  high: number;
}

export interface Arm {
  prize: number;
  /** In percent; null while they are kept from a person who is pulling. */
  odds: number | null;
  pulls: number;
  wins: number;
  /** Null where the player is told the odds. */
  belief: Belief | null;
}

export interface Rating {
  value: number;
  terms: { name: string; value: number }[];
}

export interface NextPull {
  arm: number;
  note: string;
  /** Whether the ratings are in pay per pull, as the beliefs are drawn. */
  per_pull: boolean;
  ratings: Rating[];
}

/** `run` */
export interface Run {
  arms: Arm[];
  over: boolean;
  made: number;
  latest: { arm: number; paid: number } | null;
  /** Null for a person, and at the end. */
  next: NextPull | null;
  /** The numbers of pulls after which regrets are given. */
  x: number[];
  /** Each after as many pulls, on the same luck. Regrets are null as long as the odds are. */
  players: Record<string, { paid: number; regrets: number[] | null } | undefined>;
}

/** `regrets` */
export interface Usual {
  runs: number;
  x: number[];
  /** `margin` is half the 95% interval of the last mean; `spread` holds the middle 80% of the runs' totals. */
  players: Record<string, { means: number[]; margin: number; spread: [number, number] } | undefined>;
}
