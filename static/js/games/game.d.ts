// What a game's folder exports. `V` is the game's view and `E` its events.

import type { ComponentChildren, ComponentType } from "preact";
import type { Board } from "../net/protocol";
import type { Note } from "../shell/sound.js";

/** An agent's thinking, to be drawn over the board. */
export interface Marks {
  player: number;
  candidates: {
    action: number;
    /** 1 for the best value down to 0 for the worst. */
    merit: number;
    chosen: boolean;
    /** Played in the match although the agent chose otherwise. */
    playedInstead: boolean;
  }[];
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
}

export interface Painter<V = unknown, E = unknown> {
  /** Go to a view that no events lead to: a seek, an undo, or the server's word on a move already under way. */
  set(view: V, ms: number): void;
  /** Move on by one action, taking about `ms`. */
  animate(view: V, events: E, ms: number): void;
  /** Returns whether anything is still moving. */
  draw(surface: Surface): boolean;
}

export interface ControlsProps {
  board: Board;
  player: number;
  /** Plays an action now, or as soon as the server offers it. One that it does not offer is dropped. */
  play(action: number): void;
  /** The board, for the controls to wrap. */
  children: ComponentChildren;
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
  /** A view for the home page. */
  poster: V;
  /** The stats to show beside a board, most important first. */
  stats: { key: string; label: string }[];
  /** Width over height. */
  aspect(view: V): number;
  createPainter(): Painter<V, E>;
  /** The whole board in words. */
  describe(view: V): string;
  /** What one action did, in words. */
  narrate(view: V, events: E): string;
  sound(view: V, events: E): Note[];
  Controls: ComponentType<ControlsProps>;
  Editor: ComponentType<EditorProps>;
}
