// Tetris's shapes in docs/protocol.md. x runs right from 0 and y up from 0.

export type Cell = [x: number, y: number];
export type Pose = [rotation: number, x: number, y: number];
export type Key = "left" | "right" | "cw" | "ccw" | "down" | "hold" | "drop";

export interface Tables {
  pieces: Record<string, { cells: Cell[][]; kicks: Cell[][][]; spawn: Cell }>;
  gravity_ms: number[];
  lock_ms: number;
  lock_resets: number;
  longest_ms: number;
  most_rising: number;
}

interface AnyView {
  height: number;
  rows: string[];
  queue: string;
  /** Added by the browser: the piece that a person is steering, and where it would land. */
  falling?: { piece: string; cells: Cell[]; ghost: Cell[]; swapped: boolean };
}

export interface SimpleView extends AnyView {
  modern: false;
}

export interface ModernView extends AnyView {
  modern: true;
  hold: string;
  level: number;
  lines: number;
  lines_per_level: number;
  goal: number | null;
  pending: number;
  hole: number;
  /** Added by the browser: the game is over, or only the server knows how it goes on. */
  halted?: boolean;
}

export type View = SimpleView | ModernView;

export interface Placed {
  piece: string;
  cells: Cell[];
  cleared: number[];
  rotation?: number;
  path?: Pose[];
  swapped?: boolean;
  spin?: "mini" | "full" | null;
  combo?: number;
  back_to_back?: boolean;
  perfect?: boolean;
  sent?: number;
  risen?: number;
  /** Only in the browser's own account of a piece: the rows that its last, hard drop covered. */
  plunge?: number;
}

export type Events = Placed | { piece: null; garbage: number };
