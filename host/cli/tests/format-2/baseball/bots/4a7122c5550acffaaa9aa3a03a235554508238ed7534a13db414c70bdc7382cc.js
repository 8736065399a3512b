// filter-low guesses the lowest code that fits every answer so far. Its secrets are uniform.
// Every language's filter-low makes the same choices and draws, so their fuel can be compared.

import { baseball, Rng } from "bout";

/** @type {Rng} */
let rng;
/** @type {baseball.CodeSet} */
let every;
/** The codes that the foe's secret can still be. @type {baseball.CodeSet} */
let left;

/** @param {baseball.Setup} setup */
export function start(setup) {
  rng = new Rng(setup.seed);
  every = new baseball.CodeSet(setup.rules.digits);
  left = every;
}

/** @type {(seen: baseball.Observation) => baseball.Code} */
export function observe(seen) {
  if (seen.ask === "secret") {
    left = every;
    return rng.pick(every);
  }
  if (seen.ask === "guess" && seen.mine) left = left.fitting(seen.mine);
  return left.at(0);
}
