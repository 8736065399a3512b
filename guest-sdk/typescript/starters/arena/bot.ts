// An arena bot: it walks up to its foe, then strikes or guards.

import { arena, Rng } from "bout";

// Top-level variables last for the whole match.
let rules: arena.Rules;
let grid: arena.Grid;
let rng: Rng;

/** Called once, before the first tick. */
export function start(setup: arena.Setup): void {
  rules = setup.rules;
  grid = new arena.Grid(setup.walls);
  rng = new Rng(setup.seed);
  console.log(`playing on ${rules.size} by ${rules.size} cells`); // This goes to the bot's log.
}

/** Called on each tick. */
export function observe(seen: arena.Observation): arena.Command {
  const wish = choose(seen);
  // A command that costs more energy than the bot has is a violation.
  return arena.affords(rules, seen.me, wish) ? wish : "wait";
}

function choose({ me, foe }: arena.Observation): arena.Command {
  const atFoe = arena.directionTo(me, foe);
  // If the foe is not on the next cell, take a shortest path around the walls.
  if (!atFoe) return arena.move(grid.stepToward(me, foe));
  if (foe.energy >= rules.cost.strike && rng.chance(1, 4)) return "guard";
  return arena.strike(atFoe);
}
