import { Bot, Command, Observation, Setup, register } from "bout/game";
import { Probe } from "./probe";

class Echo implements Bot {
  private readonly probe: Probe = new Probe();

  constructor(readonly setup: Setup) {}

  observe(seen: Observation): Command {
    this.probe.observe();
    if (seen.letter == "?".charCodeAt(0)) seen.text = this.setup.greeting;
    return seen;
  }
}

register((setup) => new Echo(setup));
