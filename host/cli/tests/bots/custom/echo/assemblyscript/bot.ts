import { Bot, Command, Observation, Setup, register } from "bout/game";

class Echo implements Bot {
  constructor(readonly setup: Setup) {
    console.log(`greeted with ${setup.greeting}`);
  }

  observe(seen: Observation): Command {
    // What has arrived must survive a collection.
    __collect();
    if (seen.letter == "?".charCodeAt(0)) seen.text = this.setup.greeting;
    return seen;
  }
}

register((setup) => new Echo(setup));
