// trapper strikes, in advance, a cell that the foe can reach next tick.
// Every language's trapper makes the same choices and draws, so their fuel can be compared.

import {
  Grid,
  Bot,
  Cell,
  Command,
  DIRECTIONS,
  Direction,
  Fighter,
  Kind,
  Observation,
  Rules,
  Setup,
  register,
} from "bout/arena";

class Trapper implements Bot {
  private readonly rules: Rules;
  private readonly grid: Grid;
  private readonly dice: Dice;
  private oneTickAgo: Cell = Cell.at(-1, -1);
  private twoTicksAgo: Cell = Cell.at(-1, -1);

  constructor(setup: Setup) {
    this.rules = setup.rules;
    this.grid = setup.grid;
    this.dice = new Dice(u32(setup.seed));
  }

  observe(seen: Observation): Command {
    const me = seen.me;
    const foe = seen.foe;
    const walked = me.justPlayed(Kind.Move) || me.justPlayed(Kind.Dash);
    const stuck = walked && (me.cell == this.oneTickAgo || me.cell == this.twoTicksAgo);
    this.twoTicksAgo = this.oneTickAgo;
    this.oneTickAgo = me.cell;

    const toward = me.cell.directionTo(foe.cell);
    if (toward) return this.duel(me, foe, toward);
    if (this.canStrike(me) && !stuck) {
      const aim = this.trap(me, foe);
      if (aim) return Command.strike(aim);
    }
    if (me.cell.distance(foe.cell) <= 2) {
      // Waiting wins nothing once half the match is gone with no lead.
      const pressed = seen.tick * 2 > this.rules.tickLimit && me.hp <= foe.hp;
      const safe = me.energy >= this.rules.energyMax && !this.canStrike(foe);
      return pressed || safe ? this.approach(me, foe) : Command.wait();
    }
    return stuck ? this.sidestep(me) : this.approach(me, foe);
  }

  /** Chooses when the foe is on the next cell. */
  private duel(me: Fighter, foe: Fighter, toward: Direction): Command {
    const armed = this.canStrike(me);
    if (armed && !(this.canGuard(foe) && this.canStrike(foe))) return Command.strike(toward);
    if (armed && foe.justPlayed(Kind.Strike) && this.dice.roll(5) < 4) return Command.strike(toward);
    if (this.canStrike(foe) && this.canGuard(me) && this.dice.roll(10) < 6) return Command.guard();
    return armed && me.energy >= this.rules.energyMax ? Command.strike(toward) : Command.wait();
  }

  /** Aims at a neighbouring cell that the foe can reach: always if there is just one, else now and then. */
  private trap(me: Fighter, foe: Fighter): Direction | null {
    const reach = this.reach(foe);
    const aims: Direction[] = [];
    for (let i = 0; i < DIRECTIONS.length; i++) {
      if (reach.includes(me.cell.step(DIRECTIONS[i]))) aims.push(DIRECTIONS[i]);
    }
    if (aims.length == 1) return aims[0];
    return aims.length > 1 && this.dice.roll(10) < 4 ? this.dice.pick(aims) : null;
  }

  private reach(foe: Fighter): Cell[] {
    const cells: Cell[] = [];
    for (let i = 0; i < DIRECTIONS.length; i++) {
      const next = foe.cell.step(DIRECTIONS[i]);
      if (this.grid.isOpen(next)) cells.push(next);
      if (foe.energy < this.rules.cost.dash) continue;
      const landing = this.grid.dashLanding(foe.cell, DIRECTIONS[i], this.rules.dashDistance);
      if (landing) cells.push(landing);
    }
    return cells;
  }

  /** Takes the last step at random, or two such bots would bump on one cell for ever. */
  private approach(me: Fighter, foe: Fighter): Command {
    if (me.cell.distance(foe.cell) == 2) {
      const gaps: Direction[] = [];
      for (let i = 0; i < DIRECTIONS.length; i++) {
        const next = me.cell.step(DIRECTIONS[i]);
        if (this.grid.isOpen(next) && next.distance(foe.cell) == 1) gaps.push(DIRECTIONS[i]);
      }
      if (gaps.length > 0) return Command.move(this.dice.pick(gaps));
    }
    const step = this.grid.stepToward(me.cell, foe.cell);
    return step ? Command.move(step) : Command.wait();
  }

  private sidestep(me: Fighter): Command {
    const ways: Direction[] = [];
    for (let i = 0; i < DIRECTIONS.length; i++) {
      if (this.grid.isOpen(me.cell.step(DIRECTIONS[i]))) ways.push(DIRECTIONS[i]);
    }
    return ways.length > 0 ? Command.move(this.dice.pick(ways)) : Command.wait();
  }

  private canStrike(fighter: Fighter): bool {
    return fighter.energy >= this.rules.cost.strike;
  }

  private canGuard(fighter: Fighter): bool {
    return fighter.energy >= this.rules.cost.guard;
  }
}

/** The 32-bit SplitMix that the strategy is defined with; the SDK's Rng would draw other numbers. */
class Dice {
  constructor(private state: u32) {}

  roll(sides: i32): i32 {
    this.state += 0x9e3779b9;
    let z = this.state;
    z = (z ^ (z >> 16)) * 0x21f0aaad;
    z = (z ^ (z >> 15)) * 0x735a2d97;
    return (z ^ (z >> 15)) % u32(sides);
  }

  pick(directions: Direction[]): Direction {
    return directions[this.roll(directions.length)];
  }
}

register((setup) => new Trapper(setup));
