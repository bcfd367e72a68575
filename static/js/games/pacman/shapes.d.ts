import type { Pen as PlainPen } from "../../shell/pen.js";
import type { Palette } from "./palette.js";

export type Fate = "none" | "caught" | "cleared";

export interface Ghost {
  /** The last whose middle it passed; while it is away, where it left the maze. */
  cell: number;
  heading: number | null;
  /** Sixteenths of a cell along its heading. */
  progress: number;
  speed: number;
  /** Moves of fright left. */
  scared: number;
  /** Moves until it is back in the maze. */
  away: number;
  home: number;
  gate: number;
  steered: boolean;
  seen: boolean;
  target: { x: number; y: number; scattering: boolean } | null;
}

export interface View {
  rows: string[];
  arcade: boolean;
  /** A maze that is still being drawn may have none. */
  pacman: { cell: number; heading: number } | null;
  /** Null for one that an agent's copy leaves out. */
  ghosts: (Ghost | null)[];
  /** The moves that a whole fright lasts. */
  fright: number;
  fruit: { cell: number; points: number; left: number; of: number } | null;
  lives: number | null;
  level: number;
  sight: number | null;
  age: number;
  /** What the last round did. */
  fate: Fate;
  over: boolean;
  /** Added by the browser on a person's own board. */
  own?: { player: number; wish: number | null };
}

export interface Events {
  moved: boolean;
  player: number;
  action: number;
  /** Where Pac-Man went. */
  to: number;
  ate: "dot" | "capsule" | "fruit" | null;
  ghosts_eaten: { ghost: number; points: number }[];
  fate: Fate;
  caught_by: number | null;
  restarted: boolean;
}

export interface Tables {
  mazes: Record<string, string[]>;
  longest_side: number;
  return_moves: number;
  emerging_moves: number;
}

export interface Pen extends PlainPen {
  palette: Palette;
}
