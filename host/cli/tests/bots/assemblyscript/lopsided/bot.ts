// Burns about nine tenths of its fuel in one function, and logs how much by its own reading.

import { Bot, Command, Observation, register } from "bout/arena";
import { fuelLeft, log } from "bout/host";

function tiny(state: u64): u64 {
  return state * 3 + 1;
}

class Lopsided implements Bot {
  constructor(private state: u64) {}

  observe(_: Observation): Command {
    const before = fuelLeft();
    this.heavy();
    log((before - fuelLeft()).toString());
    for (let round = 0; round < 4000; round++) this.state = tiny(this.state);
    return Command.wait();
  }

  private heavy(): void {
    let state = this.state;
    for (let round = 0; round < 50000; round++) state ^= (state >> 7) + (state << 9);
    this.state = state;
  }
}

register((setup) => new Lopsided(setup.seed));
