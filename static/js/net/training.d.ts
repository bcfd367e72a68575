// The shapes of docs/api.md.

import type { Shot } from "./channels";
import type { Schema } from "./protocol";

export interface Training {
  learners: Offer[];
  runs: Run[];
  most_seconds: number;
}

export interface Offer {
  name: string;
  summary: string;
  notice: string;
  game: string;
  seconds: number;
  options: { properties: Record<string, LearnerOption> };
}

export interface LearnerOption extends Schema {
  group: "learning" | "rewards" | "features";
  /** It can change while the run goes on. */
  live?: boolean;
  /** Its value is any of these, joined by +. */
  parts?: string[];
}

export interface NewRun {
  learner: string;
  game: string;
  seconds?: number;
  seed?: number;
  /** Never shared with an equal request. */
  own?: boolean;
  /** A run to leave, once this one is accepted. */
  replaces?: string;
}

export type RunState = "queued" | "running" | "paused" | "finished" | "stopped" | "diverged" | "failed";

export interface Totals {
  seconds: number;
  games: number;
  steps: number;
}

export interface Run {
  id: string;
  game: string;
  learner: string;
  initial: Record<string, number | string | boolean>;
  settings: Record<string, number | string | boolean>;
  seconds: number;
  seed: number;
  created: number;
  state: RunState;
  reason: string | null;
  queue: { place: number; seconds: number; preparing: boolean } | null;
  members: number;
  /** Whether this visitor is in it now. Left out of `run` events. */
  member?: boolean;
  /** This visitor's tag in it. Left out of `run` events. */
  you?: string;
  /** The tag of the member who keeps the controls while it is shared. */
  leader: string | null;
  /** The run that the other members were moved to, when the leader changed this one. */
  successor: string | null;
  changes: (Totals & { option: string; value: number })[];
  checkpoints: Checkpoint[];
  race: { possible: boolean; note: string | null };
}

export interface Point extends Totals {
  score: number | null;
  slowed: boolean;
  readings: Record<string, number>;
  weights: Record<string, number>;
}

export interface Checkpoint extends Totals {
  number: number;
  score: number | null;
  agent: string;
  bytes: number;
  download: string;
  command: string;
  kept: boolean;
  expired: boolean;
}

export interface RunWithPoints {
  run: Run;
  points: Point[];
}

export interface RunEvent extends RunWithPoints {
  first: number;
}

export interface Exhibition {
  run: string;
  checkpoint: number;
  game: number;
  ms: number;
  boards: Shot[];
}
