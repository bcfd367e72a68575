// The shapes of docs/api.md.

import type { Board, Boot, Choice, Header, View } from "../net/protocol";

export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "forced";

export interface ReviewBoot extends Boot {
  header: Header;
  /** The stat that the graph follows. */
  measure: string;
}

export interface Examiner {
  agent: string;
  unit: string;
  /** The losses at which an inaccuracy, a mistake and a blunder begin. */
  limits: [number, number, number];
}

export interface Judgement {
  verdict: Verdict;
  loss: number;
  fatal: boolean;
}

export interface Grade extends Judgement {
  board: number;
  step: number;
  player: number;
  action: number;
  cost: number;
  /** After the move: the seat's own measure, then any rival's. */
  standing: number[];
}

export interface Summary {
  moves: number;
  accuracy: number | null;
  tally: Record<Verdict, number>;
  /** One for each player. */
  examiners: Examiner[];
  done: boolean;
}

export interface Review extends Summary {
  edition: number;
  progress: number;
  /** Places in `grades`, worst first. */
  moments: number[];
  grades: Grade[];
}

export interface Position {
  move: number;
  board: Board;
}

/** An action, or in real time the keys of one turn. */
export type Attempt = { action: number } | { keys: [ms: number, key: string][] };

export interface Try extends Choice, Judgement {}

export interface Slip extends Grade {
  number: number;
  view: View;
  played: Choice;
  better: Choice;
}

export interface Advice extends Summary {
  latest: Grade | null;
  slip: Slip | null;
}
