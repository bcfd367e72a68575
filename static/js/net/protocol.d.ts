// The shapes of docs/protocol.md. Only a game's own folder looks inside a view or its events.

export type View = unknown;
export type Events = unknown;

export interface Boot {
  /** Leaves out the top bar, as for an embed. */
  bare?: boolean;
  page: string;
  games: GameSummary[];
  /** The names of the games and labs that are switched on. */
  served: string[];
  /** The host's titles, by the usual ones. */
  renamed: Record<string, string>;
  game: Catalogue | null;
  match: string | null;
  left_off?: { match: string; game: string } | null;
  best: number | null;
  booth: boolean;
  error?: string | null;
  labs?: GameSummary[];
  lab?: string;
}

export interface Health {
  games: Record<string, { ready: boolean; done: number; total: number }>;
}

export interface GameSummary {
  name: string;
  title: string;
  blurb: string;
  /** What it calls each kind of contest, such as `{race: "Sprint"}`. */
  formats: Record<string, string>;
}

export interface Catalogue extends GameSummary {
  options: Schema;
  tables: unknown;
  roles: string[];
  agents: { name: string; summary: string; how: string; options: Schema }[];
  contests: Contest[];
}

export interface Schema {
  properties?: Record<string, Schema>;
  anyOf?: Schema[];
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  /** Other defaults, by another option and its value. */
  default_when?: Record<string, Record<string, unknown>>;
  enum?: unknown[];
  /** Values worth offering, where others are allowed too. */
  examples?: unknown[];
  minimum?: number;
  maximum?: number;
  /** Set by a contest, and not offered in forms. */
  contest_only?: boolean;
}

export interface Contest {
  name: string;
  title: string;
  summary: string;
  end: string;
  winner: string;
  tie_break: string;
  turn_seconds: number | null;
  layout: Header["layout"];
  ladder: { name: string; blurb: string; agent: string; pace: number | null }[];
}

export type NewMatch =
  | { kind: "solo"; game: string; seed?: number; position?: string }
  | { kind: "watch"; game: string; agents: string[]; seed?: number; position?: string; pace: number | null }
  | { kind: string; game: string; rung: number; pace?: number; practice?: boolean }
  | { kind: "race"; game: string; agent: string };

export type Place = { match: string; board: number; step: number } | { game: string; position: string };

/** A place, and the agent to ask about it; without one, the agent that moved from there. */
export type Question = Place & { agent?: string };

export type Lapse = "timeout" | "illegal" | "disconnect";

export interface Seat {
  name: string;
  agent: string | null;
  player: string | null;
  bot: boolean;
  rung: number | null;
  pace: number | null;
  places: { board: number; player: number }[];
}

export interface Header {
  id: string;
  kind: "solo" | "watch" | "race" | "duel";
  game: string;
  solo_game: string;
  layout: "parallel" | "legs" | "timed" | "abreast" | "shared";
  real_time: boolean;
  ticks: boolean;
  seats: Seat[];
  you: number | null;
  owner: boolean;
  seed: number | null;
  imported: boolean;
  rated: boolean;
  challenge: string | null;
}

export interface Timer {
  ms: number;
  of: number;
}

export interface Lead {
  label: string;
  values: number[];
  target: number | null;
}

export interface Result {
  winner: number | null;
  reason: string;
  standings: Record<string, number>[];
  void: boolean;
}

/** One move of the timeline. */
export interface Moment {
  move: number;
  boards: Board[];
  active: number;
  lead: Lead | null;
}

export interface Frame extends Omit<Moment, "move"> {
  match: string;
  seq: number;
  phase: "countdown" | "playing" | "paused" | "over";
  timer: Timer | null;
  attendance: { absent: number[]; begun: boolean; allowance: number | null };
  clock: number;
  skipped: number;
  length: number;
  result: Result | null;
  assisted: boolean;
  counted_score: number | null;
  timeouts: number;
  /** For each seat, where one is a bot. */
  lapses: Partial<Record<Lapse, number>>[] | null;
  pace: number | null;
  viewers: number;
  /** Moves by which analysis is held back. */
  delay: number;
  /** For each board, the first step that may not be asked about yet. */
  embargo: Record<"decision" | "opinion", number | null>[];
  thinking: import("../spectate/shapes").Remark[];
}

export interface Choice {
  action: number;
  label: string;
  events: Events;
  view: View;
}

export interface Board {
  view: View;
  step: number;
  version: number;
  stats: Record<string, number>;
  turn: number[];
  arriving: number;
  beat: Beat | null;
  last: { player: number; action: number; label: string; events: Events } | null;
  choices: Choice[];
  /** It has gone further than this viewer may see. */
  held?: boolean;
}

/** A board's own clock, in milliseconds. */
export interface Beat {
  due: number;
  tick: number;
  limit: number | null;
}

/** One step of a game on a beat. */
export interface Step {
  due: number;
  action: number;
}

/** One whole turn of a real-time game. */
export interface Keys {
  moves: number;
  received: number;
  keys: [ms: number, key: string][];
}

export interface Term {
  name: string;
  value: number;
  feature: number | null;
  weight: number | null;
  cells: number[];
  option: string | null;
}

export interface LineStep {
  player: number;
  action: number;
  label: string;
  probability: number | null;
  view: View;
}

export interface Overlay {
  name: string;
  kind: "cells" | "area" | "path" | "heat";
  cells: number[];
  values: number[];
}

export interface Plane {
  name: string;
  rows: number[][];
  /** A picture too large for rows, in base64. Any rows are then a heat map to lay over it. */
  png: string | null;
}

/** A fact about the position after a move, whatever the agent makes of it. */
export interface Survey {
  label: string;
  value: number;
  unit: string;
  cells: number[];
  deadly: boolean;
}

export interface Candidate extends Choice {
  value: number;
  caveat: string | null;
  rated_after: number | null;
  visits: number | null;
  probability: number | null;
  /** How likely a network thought this move before any search. */
  prior: number | null;
  /** The sampled outcomes whose mean is the value, lowest first. */
  spread: [outcome: number, count: number][] | null;
  terms: Term[];
  line: LineStep[];
  overlays: Overlay[];
  survey: Survey | null;
}

export interface Decision {
  agent: string;
  player: number;
  action: number;
  chosen: string;
  unit: string;
  note: string;
  nodes: number | null;
  /** What plain minimax examines. */
  unpruned_nodes: number | null;
  played: number | null;
  reanalysis: boolean;
  /** Of a bot's move: why the server made it instead. */
  lapse?: Lapse | null;
  has_tree: boolean;
  candidates: Candidate[];
  overlays: Overlay[];
  inputs: Plane[];
}

export interface Branch extends LineStep {
  value: number | null;
  visits: number | null;
  prior: number | null;
  best: boolean;
  expandable: boolean;
  /** The kind of node that picks among this branch and its siblings. */
  chooser: "max" | "min" | "chance" | null;
  actor: string | null;
  bound: "at most" | "at least" | null;
  /** It was never searched, and has no value. */
  pruned: boolean;
  nodes: number | null;
}
