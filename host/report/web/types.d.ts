// The data that the pages' scripts work on, and what a game gives the viewer.

export type Pair<T> = [T, T];

/** In a built-in game, what one call of each bot cost, and the fault that it ended in, if any. */
export interface Call {
  fuel: Pair<number>;
  faults: Pair<string | null>;
}

export interface Bot {
  name: string;
  sha256: string;
  starts: number[];
  limits: { fuel: number; bank: number };
  params?: Record<string, string>;
  /** Set if a person or another program played the seat. */
  outside?: boolean;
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
  /** Only a custom game has one. */
  game_sha256?: string;
  bots: Bot[];
  outcome: { winner: number | null; reason: string; scores?: number[] | null; places?: number[]; forfeited?: number[] };
  logs?: LogEntry[][];
  /** In the playground: the draft's seat, and its calls. They may end early. */
  seat?: number;
  calls?: { step: number; setup: unknown; observation: unknown; command: unknown }[];
}

/** A replay of a built-in game. */
export interface Duel extends Replay {
  bots: Pair<Bot>;
}

/** Lists are in seat order. */
export interface Step {
  /** Such as "tick 3". */
  at: string;
  fuel: number[];
  faults: (string | null)[];
  /** Absent where every seat is asked in every step. */
  asked?: boolean[];
  violations?: { seat: number; why: string }[];
}

export interface CustomReplay extends Replay {
  steps: (Omit<Step, "at"> & { asked: boolean[]; commands: unknown[] })[];
  /** Absent where the game's referee was not run. */
  view?: View;
}

/** What a custom game's referee shows of one match. */
export interface View {
  title: string;
  /** Each distinct shape once. */
  shapes: Shape[];
  /**
   * For positions 0 to `steps.length`; fewer if `problem` says why, and none if the game has no `draw`.
   * `shapes` is runs of positions in `View.shapes`: from, count, from, count, and so on.
   */
  frames: { width: number; height: number; caption: string | null; shapes: number[] }[];
  /** Only where there is no `draw`: for each step and seat, what it observed, or null. It may end early. */
  observations: unknown[][];
  problem: string | null;
}

/** Lengths are in the game's own units, and y grows downwards. */
export interface Shape {
  shape: "rect" | "circle" | "line" | "polygon" | "text";
  id?: string | null;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  /** A circle's radius, or that of a rectangle's corners. */
  r?: number | null;
  points?: Pair<number>[];
  text?: string;
  size?: number | null;
  align?: string | null;
  fill?: string | null;
  stroke?: string | null;
  stroke_width?: number | null;
  opacity?: number | null;
  /** What a person plays by choosing it. Only a picture for their seat has it. */
  command?: unknown;
}

/** What a picture covers, in the game's own units. */
export interface Area {
  x?: number;
  y?: number;
  width: number;
  height: number;
}

/** One replay as its game draws it. Position 0 is before the first step, and position n is after n steps. */
export interface Scene {
  stage: HTMLElement;
  /** Where the bots' drawings go: the children of `stack` lie on top of each other. Absent if there is no picture. */
  sheet?: { stack: HTMLElement; area(position: number): Area | undefined };
  steps: Step[];
  /** How long a step lasts at normal speed, in milliseconds. */
  pace: number;
  /** Draws a position, taking `duration` milliseconds to get there, and says in words what it shows. */
  show(position: number, duration: number): string;
}

/** A game's viewer. `seek` lets the stage move the viewer to a position. */
export type Game = (replay: Replay, seek: (position: number) => void) => Scene;

/** Every match of a league, in brief and in schedule order. A bot is known by its rank, from 1. */
export interface MatchIndex {
  /** By rank. Those after the first `ranked` were replaced by later versions. */
  names: string[];
  ranked: number;
  seats: number;
  /** The bots of each pairing, one pairing after another. */
  pairings: number[];
  /** The number of matches of each pairing. */
  sizes: number[];
  /** For each match, its number less the last one's. */
  gaps: number[];
  /** The same for its number within its pairing, which stays when bots are added. */
  own_gaps: number[];
  /** For each match and each bot of its pairing, the bot's place as a digit in base 36. */
  places: string;
  /** In the same order. Null if the game has no scores, or the league too many. */
  scores: (number | null)[] | null;
  /** For each match, twice a position in `reasons`, plus 1 if a bot faulted. Past their end is any other reason. */
  endings: number[];
  reasons: string[];
  /** The number of the first match of the finals. */
  first_final: number | null;
  /** Each bot's figures by rank. A search shows the first `listed` of them. */
  profiles: { labels: string[]; listed: number; rows: string[][] };
  /** Opens any match, once its number is added. */
  command: string;
}

/** One match of a `MatchIndex`. `places` and `scores` are in the order of `bots`. */
export interface Brief {
  number: number;
  /** Within its pairing. */
  own: number;
  bots: number[];
  places: number[];
  scores: (number | null)[];
  reason: string;
  faulted: boolean;
  final: boolean;
}
