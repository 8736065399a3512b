// What an arena bot is, and what it is told.

import { Grid } from "./grid";
import { Cell } from "./cell";
import { Command, Kind } from "./command";

/** Plays one match. */
export interface Bot {
  /** Chooses the command for one tick. */
  observe(seen: Observation): Command;
}

/** Names the function that makes the bot: before the first tick, and again after a fault. Call it at the top level. */
export function register(start: (setup: Setup) => Bot): void {
  registered = start;
}

export let registered = (_: Setup): Bot => {
  throw new Error("no bot is registered: call register at the top level of bot.ts");
};

/** What stays the same for a whole match. */
export class Setup {
  constructor(
    /** This bot's own seed. It tells nothing about the foe's. */
    readonly seed: u64,
    readonly rules: Rules,
    readonly grid: Grid,
  ) {}
}

/** The figures of this match, which an organiser may have changed. */
export class Rules {
  constructor(
    readonly size: i32,
    readonly tickLimit: i32,
    readonly hp: i32,
    readonly damage: i32,
    readonly energyMax: i32,
    readonly energyRegen: i32,
    readonly dashDistance: i32,
    readonly cost: Costs,
  ) {}
}

/** Energy that each command takes. Waiting is free. */
export class Costs {
  constructor(
    readonly move: i32,
    readonly dash: i32,
    readonly strike: i32,
    readonly guard: i32,
  ) {}

  /** Playing a command with less energy than this is a violation. */
  of(command: Command): i32 {
    switch (command.kind) {
      case Kind.Move:
        return this.move;
      case Kind.Dash:
        return this.dash;
      case Kind.Strike:
        return this.strike;
      case Kind.Guard:
        return this.guard;
      default:
        return 0;
    }
  }
}

/** The state before a tick. It is the bot's to keep. */
export class Observation {
  constructor(
    /** From 0. */
    readonly tick: i32,
    readonly me: Fighter,
    readonly foe: Fighter,
  ) {}
}

/** One bot on the grid. */
export class Fighter {
  constructor(
    readonly cell: Cell,
    readonly hp: i32,
    readonly energy: i32,
    /** What was played last tick; null on the first. */
    readonly last: Command | null,
  ) {}

  /** Whether the last tick's command was of this kind. */
  justPlayed(kind: Kind): bool {
    const last = this.last;
    return last != null && last.kind == kind;
  }
}
