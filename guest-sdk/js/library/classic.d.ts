// What a classic script sees, for editors and type checkers. Nothing here is needed to play.

/// <reference path="globals.d.ts" />

declare namespace Arena {
  /** North is y - 1, east is x + 1. */
  type Direction = "N" | "S" | "E" | "W";

  type Command =
    | { cmd: "move" | "dash" | "strike"; dir: Direction }
    | { cmd: "guard" | "wait"; dir?: Direction | null };

  interface Fighter {
    x: number;
    y: number;
    hp: number;
    energy: number;
  }

  interface Config {
    size: number;
    tickLimit: number;
    hp: number;
    damage: number;
    energyMax: number;
    energyRegen: number;
    dashDistance: number;
    /** The energy that each command takes. */
    cost: Record<Command["cmd"], number>;
  }

  /** New each tick, and the script's own to keep or change. */
  interface Observation {
    /** Counts from 0. */
    tick: number;
    /** The low 32 bits of this bot's seed. */
    seed: number;
    size: number;
    /** `walls[y][x]` is 1 for a wall and 0 for an open cell. */
    walls: number[][];
    self: Fighter;
    foe: Fighter;
    /** What was played last tick, which is `wait` after a violation; null on the first. */
    lastSelfCmd: Command | null;
    lastFoeCmd: Command | null;
    config: Config;
  }

  /** `memory` starts as `{}` and is the same object all match, unless a fault restarts the bot. */
  type Bot<Memory = Record<string, unknown>> = (obs: Observation, memory: Partial<Memory>) => Command;
}

declare namespace Baseball {
  /** What `onRoundStart` and `onTurnStart` return: "012", 12 or [0, 1, 2]. */
  type Code = string | number | ReadonlyArray<number | string>;

  type Verdict = "won" | "lost" | "drawn";

  /** The argument of `onGameStart`. */
  interface Rules {
    digits: number;
    rounds: number;
    turnLimit: number;
  }

  interface ScoredGuess {
    guess: string;
    result: [strikes: number, balls: number];
  }

  /** The argument of `onTurnEnd`. */
  interface TurnEnd extends ScoredGuess {
    /** Null if the foe's guess was void. */
    foe: ScoredGuess | null;
  }

  /** The argument of `onRoundEnd`. */
  interface RoundEnd {
    verdict: Verdict;
    /** Null if the foe's secret was void. */
    foeSecret: string | null;
  }

  /** The argument of `onGameEnd`. The numbers count rounds. */
  interface GameEnd {
    verdict: Verdict;
    won: number;
    lost: number;
    drawn: number;
  }
}

declare const bout: {
  /** The fuel that this call may still burn, savings included. */
  fuelLeft(): number;
  /** The fuel granted for each call, and the most that is saved. */
  budget(): { fuel: number; bank: number };
};

/** Adds a line to this bot's log. */
declare function printLog(...values: unknown[]): void;
