// Snake's views and events. Cells are numbered in reading order, and directions 0 to 3 are up, right, down and left.

import type { Pen as PlainPen } from "../../shell/pen.js";
import type { Palette } from "./palette.js";

export type Fate =
  "none" | "wall" | "itself" | "rival" | "head-on" | "starved" | "filled" | "toured" | "circled" | "time";

export interface Snake {
  /** Head first. */
  body: number[];
  heading: number;
  /** What its last move did. It lingers on the fresh snake that follows a crash. */
  fate: Fate;
  health?: number;
  growing?: boolean;
  wins?: number;
}

export interface View {
  width: number;
  height: number;
  wraps: boolean;
  grows: boolean;
  solid_tail: boolean;
  walls: number[];
  snakes: Snake[];
  fruit: number | null;
  bonus: { cell: number; left: number; of: number } | null;
  /** Moves since the snakes were laid out. */
  age: number;
  over: boolean;
  level?: { number: number; eaten: number; of: number };
  /** The next ring to become wall, counted from the edge, and the moves until it does. */
  closing?: { ring: number; in: number };
  round?: number;
  wins_needed?: number;
  /** Added by the browser: the view that this one was predicted from. */
  before?: View;
  /** Added by the browser: the visitor's snake, and the turn that it has been asked for. */
  own?: { snake: number; turn: number | null };
}

export interface Move {
  snake: number;
  direction: number;
  /** Null beyond the edge. */
  to: number | null;
  ate: "fruit" | "bonus" | null;
  fate: Fate;
}

export interface Events {
  /** False while a duel's other snake has yet to choose. */
  moved: boolean;
  moves: Move[];
  restarted: boolean;
}

export interface Tables {
  mazes: Record<string, string[]>;
  longest_side: number;
}

export interface Pen extends PlainPen {
  view: View;
  palette: Palette;
}
