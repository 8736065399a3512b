// Baseball's exports, as the canonical ABI spells them: a record arrives as its fields, in order,
// and an option as a flag and then its value.

import { Ask, Bot, Code, NO_CODE, Observation, RoundResult, Rules, Score, Scored, Setup, Verdict } from "bout/baseball";
import { registered } from "bout/baseball/bot";
import { isReadingParam, roomForParam } from "./param-room";

let bot: Bot | null = null;

/** The host asks only for parameters. */
export function cabi_realloc(_old: usize, _oldBytes: usize, _align: usize, bytes: usize): usize {
  return isReadingParam() ? roomForParam(bytes) : 0;
}

export function boutStart(
  seed: u64,
  digits: i32,
  rounds: i32,
  turnLimit: i32,
  won: i32,
  lost: i32,
  drawn: i32,
  hasSecret: bool,
  secret: Code,
): void {
  const rules = new Rules(digits, rounds, turnLimit);
  bot = registered(new Setup(seed, rules, won, lost, drawn, hasSecret ? secret : NO_CODE));
}

export function boutObserve(
  ask: Ask,
  round: i32,
  turn: i32,
  hasMine: bool,
  myGuess: Code,
  myStrikes: i32,
  myBalls: i32,
  hasTheirs: bool,
  theirGuess: Code,
  theirStrikes: i32,
  theirBalls: i32,
  hasEnded: bool,
  verdict: Verdict,
  hasFoeSecret: bool,
  foeSecret: Code,
): u32 {
  const mine = hasMine ? new Scored(myGuess, Score.of(myStrikes, myBalls)) : null;
  const theirs = hasTheirs ? new Scored(theirGuess, Score.of(theirStrikes, theirBalls)) : null;
  const ended = hasEnded ? new RoundResult(verdict, hasFoeSecret ? foeSecret : NO_CODE) : null;
  const answer = bot!.observe(new Observation(ask, round, turn, mine, theirs, ended));
  // The host reads 16 bits, and a number that is no code must not wrap round to one.
  return min(u32(answer), 0xffff);
}
