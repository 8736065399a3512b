// A baseball bot: it guesses any code that fits every answer so far.

import { baseball, Rng } from "bout";

// Top-level variables last for the whole match.
/** @type {Rng} */
let rng;
/** @type {baseball.CodeSet} The codes that the foe's secret can still be. */
let left;

/**
 * Called once, before the first round.
 * @param {baseball.Setup} setup
 */
export function start(setup) {
  rng = new Rng(setup.seed);
  left = new baseball.CodeSet(setup.rules.digits);
}

/**
 * Returns a secret or a guess, as `seen.ask` says.
 * @param {baseball.Observation} seen
 * @returns {baseball.Code}
 */
export function observe(seen) {
  if (seen.ended) console.log(`round ${seen.round}: ${seen.ended.verdict}`); // This goes to the bot's log.
  if (seen.ask === "secret") {
    // A new round begins, and any code can be the secret. Try larger ones: they win ties.
    left = new baseball.CodeSet(left.digits);
  } else if (seen.mine) {
    left = left.fitting(seen.mine);
  }
  return rng.pick(left);
}
