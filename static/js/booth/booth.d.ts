// The shapes of docs/api.md.

import type { Boot, Catalogue, Contest, Timer } from "../net/protocol";

export interface Choice {
  game: string;
  kind: string;
  rung: number;
}

interface Entry extends Choice {
  /** Of the turn. */
  id: string;
  name: string;
  /** Of the game. */
  title: string;
  opponent: string;
}

export interface Turn extends Entry {
  state: "waiting" | "called" | "playing" | "played" | "missed" | "left" | "skipped" | "removed";
  awake: boolean;
  timer: Timer | null;
}

export interface Score extends Entry {
  match: string;
  points: number;
  score: string;
}

export interface ScreenView {
  match: { id: string; game: string } | null;
  current: Turn | null;
  line: Turn[];
  waiting: number;
  people: number;
  machines: number;
  scores: Score[];
  join: { url: string; qr: string } | null;
  problem: string | null;
}

export interface PhoneView {
  name: string | null;
  turn: (Turn & { match: string | null }) | null;
  place: number | null;
  result: Score | null;
  rank: number | null;
  ranked: number;
  current: Turn | null;
  waiting: number;
}

export type PhoneBoot = Boot & { menu: Record<string, Contest[]> };
export type ScreenBoot = Boot & { catalogues: Catalogue[]; host: boolean };
