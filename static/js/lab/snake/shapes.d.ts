// The Snake lab's answers. Cells are numbered in reading order, and directions clockwise from up.

import type { View } from "../../games/snake/shapes";
import type { Scene } from "../../shell/board.jsx";

export type Side = "planner" | "learner";

export interface Verdict {
  value: number;
  best: number[];
}

export interface Cell {
  heading: number;
  planner: Verdict;
  /** Null until it has made a move in this state. */
  learner: Verdict | null;
  /** The learner might make a move that is not among the best. */
  strays: boolean;
}

export interface Curve {
  sees: string;
  states: number;
  moves: number[];
  errors: number[];
  agreement: number[];
}

export interface Comparison {
  width: number;
  walls: number[];
  fruit: number;
  /** Null where the snake cannot be, facing that way. */
  cells: (Cell | null)[];
  moves: number;
  most_moves: number;
  rewards: { fruit: number; death: number; step: number };
  worth: Record<Side, number>;
  curves: Curve[];
}

export type Games = Record<Side, (Scene & { view: View; eaten: number })[]> & { moves: number };
