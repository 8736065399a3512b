// What a baseball bot is, and what it is told.

import { Code, Rules, Scored } from "./code";

/** Plays one match. */
export interface Bot {
  /** Takes in what happened since the last call, and answers what `seen.ask` asks for. */
  observe(seen: Observation): Code;
}

/** Names the function that makes the bot: before the first round, and again after a fault. Call it at the top level. */
export function register(start: (setup: Setup) => Bot): void {
  registered = start;
}

export let registered = (_: Setup): Bot => {
  throw new Error("no bot is registered: call register at the top level of bot.ts");
};

/** What a bot is told when it starts. */
export class Setup {
  constructor(
    /** This bot's own seed. It tells nothing about the foe's. */
    readonly seed: u64,
    readonly rules: Rules,
    /** Zero at first. After a restart: the rounds so far, less one that the next observation reports. */
    readonly won: i32,
    readonly lost: i32,
    readonly drawn: i32,
    /** After a restart in mid-round: the secret that this bot had picked. Otherwise `NO_CODE`. */
    readonly secret: Code,
  ) {}
}

/** What happened since the last call, and what is asked now. It is the bot's to keep. */
export class Observation {
  constructor(
    readonly ask: Ask,
    /** Rounds finished so far. */
    readonly round: i32,
    /** Turns finished in this round. */
    readonly turn: i32,
    /** The turn played since the last observation; null if there was none, or the guess was void. */
    readonly mine: Scored | null,
    readonly theirs: Scored | null,
    /** The round that ended since the last observation. */
    readonly ended: RoundResult | null,
  ) {}
}

/** What the answer to an observation is taken as, in the WIT's order. */
export enum Ask {
  Secret,
  Guess,
  /** The match is over; the answer is ignored. */
  Nothing,
}

export class RoundResult {
  constructor(
    readonly verdict: Verdict,
    /** `NO_CODE` if the foe's secret was void. */
    readonly foeSecret: Code,
  ) {}
}

/** A round's result for this bot, in the WIT's order. */
export enum Verdict {
  Won,
  Lost,
  Drawn,
}
