import { Bot, Command, Observation, Setup, register } from "bout/game";

class Mine implements Bot {
  constructor(readonly setup: Setup) {}

  observe(seen: Observation): Command {
    // A length that ends within one of the host's numbers.
    const bytes = new Uint8Array(11);
    crypto.getRandomValues(bytes);
    return new Command(this.setup, seen, load<u64>(bytes.dataStart, 3));
  }
}

register((setup) => new Mine(setup));
