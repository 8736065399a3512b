// The types of a referee. They are for editors only, and bout writes this file again when the WIT changes.

import type { Command, CommandLike, ObservationLike, SetupLike } from "./game.js";

/** The rules of one match. The constructor gets the rules and the number of seats; throwing there refuses the rules. */
export interface Referee {
  /** What a bot is told when it starts or restarts. `seed` is that bot's own. */
  setup(seat: number, seed: bigint): SetupLike;
  /** The seats that are asked in this step, all at once. */
  toAct(): readonly number[];
  observation(seat: number): ObservationLike;
  /** `commands` has an item for every seat: null if it was not asked, faulted or has forfeited. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a method without a return statement has that type.
  advance(commands: (Command | null)[]): readonly Violation[] | null | undefined | void;
  /** null while the match goes on. */
  outcome(): Outcome | null | undefined;
  /** The commands that cause no violation now. */
  legal?(seat: number): readonly CommandLike[];
  /** The position as this seat may see it, or all of it for null. */
  draw?(seat: number | null): Picture;
}

/** A command that the rules do not allow. It is counted, and shown to the bot's author. */
export interface Violation {
  seat: number;
  why: string;
}

export interface Outcome {
  /** An integer for each seat. Higher is better. */
  scores: readonly (number | bigint)[];
  reason: string;
}

/** In the game's own units. y grows downwards. */
export interface Picture {
  width: number;
  height: number;
  shapes: readonly Shape[];
  caption?: string | null;
}

/** A role, which follows the page's theme. The seats' are "seat0" to "seat15". */
export type Colour =
  | `seat${number}`
  | "text"
  | "muted"
  | "wall"
  | "floor"
  | "grid"
  | "accent"
  | "good"
  | "bad"
  | "paper"
  | "ink"
  | "none";

export interface Style {
  /** A shape with an id moves smoothly between steps. */
  id?: string | null;
  fill?: Colour | null;
  stroke?: Colour | null;
  strokeWidth?: number | null;
  opacity?: number | null;
  /** What a human player answers by clicking the shape. */
  command?: CommandLike | null;
}

export type Shape = Style &
  (
    | { shape: "rect"; x: number; y: number; width: number; height: number; r?: number }
    | { shape: "circle"; x: number; y: number; r: number }
    | { shape: "line"; x1: number; y1: number; x2: number; y2: number }
    | { shape: "line" | "polygon"; points: readonly (readonly number[])[] }
    | { shape: "text"; x: number; y: number; text: string; size?: number; align?: "start" | "middle" | "end" }
  );
