// A baseball bot: it guesses any code that fits every answer so far.

import { baseball, Rng } from "bout";

// Top-level variables last for the whole match.
let rng: Rng;
/** The codes that the foe's secret can still be. */
let left: baseball.CodeSet;

/** Called once, before the first round. */
export function start(setup: baseball.Setup): void {
  rng = new Rng(setup.seed);
  left = new baseball.CodeSet(setup.rules.digits);
}

/** Returns a secret or a guess, as `seen.ask` says. */
export function observe(seen: baseball.Observation): baseball.Code {
  if (seen.ended) console.log(`round ${seen.round}: ${seen.ended.verdict}`); // This goes to the bot's log.
  if (seen.ask === "secret") {
    // A new round begins, and any code can be the secret. Try larger ones: they win ties.
    left = new baseball.CodeSet(left.digits);
  } else if (seen.mine) {
    left = left.fitting(seen.mine);
  }
  return rng.pick(left);
}
