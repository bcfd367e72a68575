// Match-3's view and events, as docs/protocol.md gives them. A cell is 9 × row + column, whatever the level's size.

export interface Goal {
  /** "score" or a colour's name. */
  kind: string;
  got: number;
  of: number;
}

/** With `size`, `cells` and `fixed` alone it is a level's layout, and is drawn without the banner. */
export interface View {
  /** Columns, then rows. */
  size: number[];
  /** 81 codes, of which 0 is an empty or a fixed cell. */
  cells: number[];
  fixed: number[];
  colours?: number;
  specials?: boolean;
  goal?: Goal[];
  scores?: number[];
  moves_left?: number[];
}

export interface Wave {
  cleared: number[];
  fired: [cell: number, special: number][];
  made: [cell: number, special: number][];
  /** Once it has fallen and been refilled. */
  cells: number[];
}

export interface Events {
  swap: [number, number] | null;
  combination: boolean;
  waves: Wave[];
  shuffled: boolean;
  points: number;
}

export interface Tables {
  swap_ms: number;
  wave_ms: number;
  shuffle_ms: number;
  sets: Record<string, string[]>;
  levels: Record<string, string>;
}

/** What the hand is doing, which the controls tell the painter. */
export interface Gesture {
  picked: number[];
  /** A swap that would match nothing, and when it was tried. */
  refused: { swap: [number, number]; at: number } | null;
}

/** A tile at one instant. Its place is in cells. */
export interface Sprite {
  code: number;
  x: number;
  y: number;
  scale: number;
}
