// A bot with a second file, which reads each of the clocks.

import { Bot, Command, Observation, register } from "bout/arena";
import { search } from "./search";

const loadedAt = Date.now();

class Entrant implements Bot {
  observe(_seen: Observation): Command {
    console.log(`seeded Date ${loadedAt}`);
    console.log(`seeded performance ${i64(performance.now())}`);
    search();
    return Command.wait();
  }
}

register((_setup) => new Entrant());
