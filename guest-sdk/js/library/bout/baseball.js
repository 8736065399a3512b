// Number baseball (Bulls and Cows) as a race: find the foe's secret first.

import { score } from "./codes.js";

export { CodeSet } from "./code-set.js";
export { allCodes, isCode, score } from "./codes.js";

/** @typedef {import("./codes.js").Code} Code */
/** @typedef {import("./codes.js").Score} Score */

/**
 * What the answer to an observation is used as. With `nothing`, the match is over: return any code.
 * @typedef {"secret" | "guess" | "nothing"} Ask
 */

/**
 * How a round ended for this bot.
 * @typedef {"won" | "lost" | "drawn"} Verdict
 */

/**
 * The parameters of a match.
 * @typedef {object} Rules
 * @property {number} digits The number of digits in a code: 3 or 4.
 * @property {number} rounds The number of rounds. All of them are played.
 * @property {number} turnLimit After this many turns, the larger secret wins the round.
 */

/**
 * The argument of `start`.
 * @typedef {object} Setup
 * @property {bigint} seed This bot's own seed. It tells nothing about the foe's.
 * @property {Rules} rules
 * @property {number} won After a restart, the rounds won, except for one that the next observation reports. Otherwise 0.
 * @property {number} lost The rounds lost, counted like `won`.
 * @property {number} drawn The rounds drawn, counted like `won`.
 * @property {Code | null} secret After a restart in the middle of a round, the secret that this bot had picked.
 */

/**
 * A guess and its score.
 * @typedef {{ guess: Code, strikes: number, balls: number }} Scored
 */

/**
 * The end of a round.
 * @typedef {object} RoundResult
 * @property {Verdict} verdict
 * @property {Code | null} foeSecret It is null if the foe's secret was void.
 */

/**
 * The argument of `observe`.
 * @typedef {object} Observation
 * @property {Ask} ask
 * @property {number} round The number of rounds finished so far.
 * @property {number} turn The number of turns finished in this round.
 * @property {Scored | null} mine This bot's guess since the last observation; null if there was none, or if it was void.
 * @property {Scored | null} theirs The foe's guess since the last observation, reported like `mine`.
 * @property {RoundResult | null} ended The round that ended since the last observation.
 */

/**
 * The `standard` preset, for tests. In a match, use `setup.rules`.
 * @type {Readonly<Rules>}
 */
export const STANDARD_RULES = Object.freeze({ digits: 3, rounds: 31, turnLimit: 30 });

/**
 * Whether `secret` would have given this guess this score.
 * @param {Scored} scored
 * @param {Code} secret
 * @param {number} digits
 */
export function fits(scored, secret, digits) {
  const { strikes, balls } = score(scored.guess, secret, digits);
  return strikes === scored.strikes && balls === scored.balls;
}
