// The Crawler lab's answer. A pose is numbered arm × the hand's notches + hand.

import type { Update } from "../shapes";

export interface Limb {
  length: number;
  /** In degrees, as is the next. */
  lowest: number;
  highest: number;
  notches: number;
}

export interface Build {
  width: number;
  height: number;
  arm: Limb;
  hand: Limb;
}

export interface Stance {
  /** In notches, as is the next. */
  arm: number;
  hand: number;
  distance: number;
}

export interface Gait {
  poses: number[];
  speed: number;
}

export interface Walk {
  build: Build;
  moves: number;
  limits: { moves: number; stints: number };
  /** After each of the last few moves, oldest first. */
  trail: Stance[];
  /** By pose: arm up, hand out, arm down and hand in, with null where a joint is at its stop. */
  q: (number | null)[][];
  update: Update | null;
  gait: Gait;
  /** Value iteration's, at the slider's discount. */
  planned: Gait;
  best: Gait;
  curve: { moves: number[]; gaits: number[]; paces: number[] };
}
