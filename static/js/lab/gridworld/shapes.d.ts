// The Gridworld lab's answers, as docs/lab.md describes them. Cells are numbered in reading order.

import type { Update } from "../shapes";

export interface Grid {
  rows: string[][];
  start: number;
  longest_side: number;
}

export interface Cell {
  value: number;
  /** Up, right, down and left; null at an exit. */
  q: number[] | null;
  best: number[];
}

export interface Backup {
  state: number;
  choices: {
    action: number;
    reward: number;
    outcomes: { chance: number; state: number; value: number }[];
    value: number;
  }[];
  taken: number;
  follows_policy: boolean;
  discount: number;
  before: number;
  after: number;
}

export interface Plan {
  cells: (Cell | null)[];
  states: number;
  backups: number;
  done: boolean;
  next: number | null;
  round: { number: number; improving: boolean } | null;
  error: number;
  backup: Backup;
}

export interface Lesson {
  cells: (Cell | null)[];
  robot: number;
  moves: number;
  most_moves: number;
  episodes: number;
  update: Update | null;
  curves: { name: string; moves: number[]; errors: number[]; rewards: (number | null)[] }[];
}
