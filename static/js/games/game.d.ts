// What a game's folder exports. `V` is the game's view and `E` its events.

import type { ComponentChildren, ComponentType } from "preact";
import type { Live } from "../net/live.js";
import type { Board, Header, Overlay, Survey } from "../net/protocol";
import type { Note } from "../shell/sound.js";
import type { Options } from "../shell/spec.js";

/** An agent's thinking, to be drawn over the board. */
export interface Marks {
  player: number;
  /** Asked for in the middle of a game, where the rest of the thinking may be in the way. */
  hint?: boolean;
  candidates: {
    action: number;
    events: unknown;
    value: number;
    probability: number | null;
    /** 1 for the best value down to 0 for the worst. */
    merit: number;
    chosen: boolean;
    /** Played in the match although the agent chose otherwise. */
    playedInstead: boolean;
    /** Pointed at or picked in the list. */
    pointed: boolean;
    survey: Survey | null;
  }[];
  /** What the agent saw or planned, in the colours of the legend. `shell/overlays.js` draws them. */
  overlays: (Overlay & { colour: string })[];
  /** The cells of the survey of the candidate under the pointer. */
  region: number[];
}

/** One repaint. Sizes are in CSS pixels and `now` is in milliseconds. */
export interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  now: number;
  dark: boolean;
  marks: Marks | null;
  /** The cells behind the term that the visitor is pointing at. */
  lit: number[];
  /** The events of the choice that the controls are aimed at, or else their gesture, or null. */
  aim: unknown;
}

export interface Painter<V = unknown, E = unknown> {
  /** Go straight to a view: a seek, an undo, or the server's word on a move already under way, which has `events`. */
  set(view: V, ms: number, events?: E): void;
  /** Move on by one action, taking about `ms`; in a game with `stages`, its own time but at most `ms`. */
  animate(view: V, events: E, ms: number): void;
  /** The server's fuller account of a real-time move that has already been shown. */
  confirm?(events: E): void;
  /** Returns whether anything is still moving. */
  draw(surface: Surface): boolean;
}

/** A moment within a move that takes a while to play out. The last is its end. */
export interface Stage {
  /** Milliseconds since the move began. */
  after: number;
  points: number;
}

export interface ControlsProps {
  board: Board;
  player: number;
  /** Plays an action now, or as soon as the server offers it. One that it does not offer is dropped. */
  play(action: number): void;
  /** Shows a choice on the board before it is played. */
  aim(action: number | null): void;
  /** Tells the painter what the hand is doing, in the game's own terms. */
  gesture(shown: unknown): void;
  /** The board, for the controls to wrap. */
  children: ComponentChildren;
}

/** One turn of a real-time game, played in the browser. Times are whole milliseconds since it began. */
export interface Turn<V = unknown, E = unknown> {
  endedAt: number | null;
  /** Lets time pass, up to and including `until`. Returns whether anything moved. */
  wait(until: number): boolean;
  /** Returns whether the key did anything. */
  press(time: number, key: string): boolean;
  /** What to draw meanwhile. */
  show(): V;
  /** Once it has ended: as much of the outcome as the browser can know. */
  result(): { view: V; events: E };
}

export interface RealTimeControlsProps {
  press(key: string): boolean;
  running: boolean;
  /** Given while the game waits for a key. Call it instead of `press`. */
  onWake?: () => void;
  children: ComponentChildren;
}

export interface RealTime<V = unknown, E = unknown> {
  /** The turn that starts from a view; null if the game is over, or cannot go on until the server has spoken. */
  begin(view: V, tables: unknown): Turn<V, E> | null;
  /** The view with this much more garbage waiting. */
  receive(view: V, amount: number): V;
  Controls: ComponentType<RealTimeControlsProps>;
  /** How to play, shown while the game waits. */
  Guide: ComponentType;
}

/** Turns a person's keys into one action for each beat. */
export interface Helm<V = unknown> {
  steer(key: string, view: V): void;
  /** The action for this beat, which must be legal. */
  take(view: V): number;
  /** Forgets the keys so far, as when a rest begins. */
  clear(): void;
  /** The view to draw, which may show what has been asked for. */
  show(view: V): V;
}

export interface BeatControlsProps {
  /** Steers, and wakes a game that is waiting. */
  press(key: string): void;
  running: boolean;
  children: ComponentChildren;
}

export interface OnBeat<V = unknown, E = unknown> {
  createHelm(player: number, tables: unknown): Helm<V>;
  /** This player's own step, with everyone else left where they are; null if only the server can say what comes of it. */
  predict(view: V, player: number, action: number, tables: unknown): { view: V; events: E } | null;
  /** The notes for what a guess cannot foresee, played when the server tells of it. */
  lateSound?(view: V, events: E): Note[];
  /** The part of the board in which a message hides least from the player. */
  quietSide(view: V, player: number): "high" | "low";
  Controls: ComponentType<BeatControlsProps>;
  /** How to play, in a line or two, shown while the game waits. */
  Guide: ComponentType<{ player: number; begun: boolean }>;
}

export interface Brush {
  title: string;
  value: string;
  /** Other characters that mean the same. */
  alike?: string;
  /** Makes it a piece, which is put down singly and never mirrored. One too many takes the place of another. */
  most?: number;
}

/** What the maze picker and editor need. A maze is its rows, top first, with a character for each cell. */
export interface Mazes<V = unknown> {
  /** The game's option that names a built-in maze, or carries an encoded one. */
  option: string;
  builtIn(tables: unknown): Record<string, string[]>;
  encode(rows: string[]): string;
  /** Of "", a maze to begin drawing on. */
  decode(encoded: string): string[];
  /** The option's value that gives each seed a maze of its own, and the way to read one from a view. */
  generator?: { value: string; rowsOf(view: V): string[] };
  /** Of its files, without the dot. */
  extension: string;
  brushes: Brush[];
  floor: string;
  blank(width: number, height: number): string[];
  /** The shortest and the longest. */
  sides(tables: unknown): [number, number];
  /** `start` is the server's first view of this maze, or of one a stroke or two older. */
  preview(rows: string[], start?: V): V;
  /** Where the cells lie within the board, as a CSS `inset`. */
  insetOf(view: V): string;
}

/** A set of the game's options that is one click away. */
export interface Preset<V = unknown> {
  title: string;
  options: Record<string, string>;
  /** On Watch, the agent that it is meant for. */
  agent?: string;
  /** On Watch, the moves a second that suit it. */
  pace?: string;
  /** Makes it a race against the clock, and says whether a last view reached the goal. */
  finished?(view: V): boolean;
}

export interface PickerProps {
  /** The game on screen. */
  spec: string;
  onPick(options: Options): void;
}

export interface EndingProps {
  live: Live;
  /** Starts a game with these options, or without them the same again. */
  onStart(options?: Options): void;
  /** The buttons that every ending has. */
  children: ComponentChildren;
}

/** For a game of many levels, some of which are won by reaching a goal. */
export interface Campaign<V = unknown> {
  /** The options with which Play opens when the address has none and there is no game to resume. */
  opening(tables: unknown): Options;
  /** Opens other levels, on Play and on Watch. */
  Picker: ComponentType<PickerProps>;
  /** Names the level on Play, and says what it asks. */
  Briefing: ComponentType<{ live: Live }>;
  /** If so, `Best` and `Ending` stand in for the best score and for "Game over". */
  hasGoal(view: V): boolean;
  Best: ComponentType<{ live: Live }>;
  Ending: ComponentType<EndingProps>;
}

export interface EditorProps {
  /** The last valid position, as text and as a view. */
  text: string;
  view: unknown;
  onChange(text: string): void;
  children: ComponentChildren;
}

export interface GameUi<V = unknown, E = unknown> {
  accent: { light: string; dark: string };
  /** What its live board shows until the stream begins. */
  poster: V;
  /** The stats to show beside a board, most important first. One with a `kind` is for that kind of match alone. */
  stats: { key: string; label: string; kind?: Header["kind"] }[];
  /** How long an agent's move takes on screen when there is no hurry. */
  moveMs: number;
  /** Where moves play out in stages: scores then rise stage by stage, and a result waits for the last. */
  stages?(events: E, tables: unknown): Stage[];
  /** Whether a move that is allowed would do nothing. The inspector then ranks the first valid one. */
  useless?(events: E): boolean;
  /** Its own words for "move" and for the labels of the lead bar. */
  glossary?: Record<string, string>;
  presets?: { play?: Preset<V>[]; watch: Preset<V>[] };
  /** Values of one option that go with any preset on Play. */
  speeds?: { option: string; choices: { title: string; value: string }[] };
  /** Pairs of options that cannot both be set. */
  clashes?: [string, string][];
  /** Moves a second at which Watch and replays begin, if not one. */
  pace?: number;
  mazes?: Mazes<V>;
  campaign?: Campaign<V>;
  /** Width over height. */
  aspect(view: V): number;
  /** The poster is painted without the catalogue's tables. */
  createPainter(tables: unknown): Painter<V, E>;
  /** The whole board in words. */
  describe(view: V): string;
  /** What one action did, in words. On a beat, "" for a step that is not worth reading out. */
  narrate(view: V, events: E): string;
  /** Whether a game for one has ended in a win. */
  won?(view: V): boolean;
  sound(view: V, events: E, tables?: unknown): Note[];
  /** Pages that only this game has, each at /<its key>. They join its menu. */
  pages?: Record<string, { title: string }>;
  /** For a match that waits for its person's moves. */
  Controls?: ComponentType<ControlsProps>;
  /** Used instead of `Controls` in a match whose header says `real_time`. */
  realTime?: RealTime<V, E>;
  /** Used instead of `Controls` in a match whose header says `ticks`. */
  onBeat?: OnBeat<V, E>;
  /** The player's own preferences, such as keys. */
  Settings?: ComponentType;
  /** Explains what the board draws for the inspector beyond the agent's marks. */
  Key?: ComponentType<{ view: V }>;
  Editor: ComponentType<EditorProps>;
}
