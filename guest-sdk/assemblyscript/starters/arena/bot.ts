// An arena bot: it walks up to the foe and strikes. The SDK is in bout-sdk/bout/.

import { Bot, Command, Fighter, Observation, Setup, register } from "bout/arena";
import { Rng } from "bout/rng";

// Whatever is kept here lasts for the match.
class Hunter implements Bot {
  private readonly rng: Rng;

  constructor(private readonly setup: Setup) {
    this.rng = new Rng(setup.seed);
  }

  // Called once a tick. What console.log prints goes to the bot's log.
  observe(seen: Observation): Command {
    const command = this.choose(seen.me, seen.foe);
    // A command that costs more energy than we have would be a violation.
    if (this.setup.rules.cost.of(command) > seen.me.energy) return Command.wait();
    return command;
  }

  private choose(me: Fighter, foe: Fighter): Command {
    const toward = this.setup.grid.stepToward(me.cell, foe.cell);
    if (!toward) return Command.wait();
    const distance = me.cell.distance(foe.cell);
    // Strikes land after moves, so from two cells away one hits a foe that steps in.
    if (distance == 1 || (distance == 2 && this.rng.chance(1, 3))) return Command.strike(toward);
    // To try next: Command.guard() when the foe is near and can afford a strike.
    return Command.move(toward);
  }
}

register((setup) => new Hunter(setup));
