// An arena bot: it walks up to its foe, then strikes or guards.

import { arena, Rng } from "bout";

// Top-level variables last for the whole match.
/** @type {arena.Rules} */
let rules;
/** @type {arena.Grid} */
let grid;
/** @type {Rng} */
let rng;

/**
 * Called once, before the first tick.
 * @param {arena.Setup} setup
 */
export function start(setup) {
  rules = setup.rules;
  grid = new arena.Grid(setup.walls);
  rng = new Rng(setup.seed);
  console.log(`playing on ${rules.size} by ${rules.size} cells`); // This goes to the bot's log.
}

/**
 * Called on each tick.
 * @param {arena.Observation} seen
 * @returns {arena.Command}
 */
export function observe(seen) {
  const wish = choose(seen);
  // A command that costs more energy than the bot has is a violation.
  return arena.affords(rules, seen.me, wish) ? wish : "wait";
}

/**
 * @param {arena.Observation} seen
 * @returns {arena.Command}
 */
function choose({ me, foe }) {
  const atFoe = arena.directionTo(me, foe);
  // If the foe is not on the next cell, take a shortest path around the walls.
  if (!atFoe) return arena.move(grid.stepToward(me, foe));
  if (foe.energy >= rules.cost.strike && rng.chance(1, 4)) return "guard";
  return arena.strike(atFoe);
}
