import type { Boot } from "../net/protocol";

/** `now` is the server's time when it made the page. */
export type TimedBoot = Boot & { now: string };

export interface Terms {
  id: string;
  /** Only a daily challenge has one. */
  day: string | null;
  title: string;
  game: string;
  kind: "solo" | "race" | "duel";
  opponent: string | null;
  measure: string;
  summary: string | null;
  move_cap: number | null;
  tries: number;
  closes_at: string;
}

export interface DaySummary {
  players: number;
  you: { match: string; score: number; finished: boolean; rank: number } | null;
}

export interface Overview {
  day: string;
  closes_at: string;
  streak: number;
  games: (DaySummary & { game: string; summary: string })[];
}

export interface DailyTable extends DaySummary {
  day: string;
  open: boolean;
  closes_at: string;
  summary: string;
  spec: string;
  seed: number | null;
  mark: { name: string; score: number; match: string | null } | null;
  streak: number;
  rows: DailyRow[];
  earlier: (DaySummary & { day: string })[];
}

export interface DailyRow {
  rank: number;
  name: string | null;
  player: string | null;
  you: boolean;
  score: number;
  playing: boolean;
  match: string | null;
}

export interface Attempt {
  score: number;
  result: "won" | "drew" | "lost" | null;
  ms: number | null;
  match: string | null;
}

export interface Student {
  id: string;
  name: string;
  rank: number | null;
  tries: number;
  best: Attempt | null;
  running: Attempt | null;
}

export interface Roll {
  open: boolean;
  closes_at: string;
  seed: number | null;
  you: Student | null;
  you_were_removed: boolean;
  students: number;
  playing: number;
  rows: Student[];
  removed: { id: string; name: string }[];
}

export interface Invitation {
  url: string;
  qr: string;
}

export interface Choices {
  solo: string;
  contests: { name: "race" | "duel"; title: string; summary: string; ladder: string[] }[];
}

export type Taught = Terms & { open: boolean; students: number };
