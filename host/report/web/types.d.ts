// The data that the pages' scripts work on, and what a game gives the viewer.

export type Pair<T> = [T, T];

/** What one call of each bot cost, and the fault that it ended in, if any. */
export interface Call {
  fuel: Pair<number>;
  faults: Pair<string | null>;
}

export interface Bot {
  name: string;
  sha256: string;
  starts: number[];
  limits: { fuel: number; bank: number };
}

export interface LogEntry {
  step: number;
  at: string;
  text: string;
  fault: { kind: string; message: string; backtrace: string[] } | null;
}

/** What the replays of all games have. */
export interface Replay {
  game: string;
  seed: string;
  hash: string;
  meter_hash: string;
  meter: string;
  bots: Pair<Bot>;
  outcome: { winner: number | null; reason: string };
  logs?: Pair<LogEntry[]>;
}

export interface Step extends Call {
  /** Such as "tick 3". */
  at: string;
}

/** One replay as its game draws it. Position 0 is before the first step, and position n is after n steps. */
export interface Scene {
  stage: HTMLElement;
  steps: Step[];
  /** How long a step lasts at normal speed, in milliseconds. */
  pace: number;
  /** Draws a position, taking `duration` milliseconds to get there, and says in words what it shows. */
  show(position: number, duration: number): string;
}

/** A game's viewer. `seek` lets the stage move the viewer to a position. */
export type Game = (replay: Replay, seek: (position: number) => void) => Scene;

/** Every match of a league, in brief. */
export interface MatchIndex {
  /** By rank. */
  names: string[];
  /** The distinct ways in which matches went. `winner` is 0 or 1 for the first or the second bot of the pairing. */
  results: { winner: number | null; reason: string; faulted: boolean }[];
  /** By "a-b", the bots' ranks with the lower first: for each match, its number less the last one's, and its result. */
  pairings: Record<string, number[]>;
  /** Opens any match, once its number is added. */
  command: string;
}
