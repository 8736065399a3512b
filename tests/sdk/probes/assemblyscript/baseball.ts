import { Bot, Code, Observation, Setup, register } from "bout/baseball";
import { budget } from "bout/host";
import { Rng } from "bout/rng";
import { Probe } from "./probe";

class Mine implements Bot {
  private readonly probe: Probe = new Probe();
  private readonly rng: Rng;
  private readonly codes: Code[];

  constructor(setup: Setup) {
    this.rng = new Rng(setup.seed ^ budget().bank ^ u64(setup.secret));
    this.codes = setup.rules.allCodes();
  }

  observe(seen: Observation): Code {
    this.probe.observe();
    const theirs = seen.theirs;
    return this.codes[this.rng.below(500) + seen.turn + (theirs ? theirs.score.strikes : 0)];
  }
}

register((setup) => new Mine(setup));
