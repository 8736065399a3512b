// A test bot. The rule `damage` picks what it does: the tricks are in tricks.ts, and any other value is the probe,
// which logs every field that it is given and plays every command in turn.

import { Bot, Cell, Command, DIRECTIONS, Fighter, Observation, Setup, register } from "bout/arena";
import { budget } from "bout/host";
import { Trickster } from "./tricks";

class Probe implements Bot {
  private readonly commands: Command[] = [Command.wait(), Command.guard()];

  constructor(setup: Setup) {
    const rules = setup.rules;
    const cost = rules.cost;
    const energy = `${rules.energyMax} ${rules.energyRegen}`;
    console.log(`seed ${setup.seed}`);
    console.log(`rules ${rules.size} ${rules.tickLimit} ${rules.hp} ${rules.damage} ${energy} ${rules.dashDistance}`);
    console.log(`cost ${cost.move} ${cost.dash} ${cost.strike} ${cost.guard}`);
    console.log(`budget ${budget().fuel} ${budget().bank}`);
    for (let y = 0; y < setup.grid.size; y++) {
      let row = "";
      for (let x = 0; x < setup.grid.size; x++) row += setup.grid.isOpen(Cell.at(x, y)) ? "." : "#";
      console.log(row);
    }
    const commands = this.commands;
    for (let i = 0; i < DIRECTIONS.length; i++) {
      commands.push(Command.move(DIRECTIONS[i]));
      commands.push(Command.dash(DIRECTIONS[i]));
      commands.push(Command.strike(DIRECTIONS[i]));
    }
    for (let i = 0; i < commands.length; i++) console.log(`${commands[i]} costs ${cost.of(commands[i])}`);
  }

  observe(seen: Observation): Command {
    console.log(`tick ${seen.tick} me ${describe(seen.me)} foe ${describe(seen.foe)}`);
    return this.commands[seen.tick % this.commands.length];
  }
}

function describe(fighter: Fighter): string {
  const last = fighter.last;
  return `${fighter.cell.x} ${fighter.cell.y} ${fighter.hp} ${fighter.energy} ${last ? last.toString() : "-"}`;
}

register((setup): Bot => {
  if (setup.rules.damage > 1 && setup.rules.damage < 20) return new Trickster(setup.rules);
  return new Probe(setup);
});
