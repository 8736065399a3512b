// A baseball bot: it guesses any code that fits the answers so far. The SDK is in bout-sdk/bout/.

import { Ask, Bot, Code, Observation, Rules, Scored, Setup, register } from "bout/baseball";
import { Rng } from "bout/rng";

// Whatever is kept here lasts for the match.
class Guesser implements Bot {
  private readonly rules: Rules;
  private readonly rng: Rng;
  // The codes that the foe's secret could still be.
  private left: Code[];

  constructor(setup: Setup) {
    this.rules = setup.rules;
    this.rng = new Rng(setup.seed);
    this.left = setup.rules.allCodes();
  }

  // Called for each secret and each guess. What console.log prints goes to the bot's log.
  observe(seen: Observation): Code {
    const clue = seen.mine;
    // A new round. To try next: the larger secret wins a tie.
    if (seen.ask == Ask.Secret) this.left = this.rules.allCodes();
    else if (clue) this.keepWhatFits(clue);
    return this.rng.pick(this.left);
  }

  // A loop, since AssemblyScript has no closures to give to Array.filter.
  private keepWhatFits(clue: Scored): void {
    const kept: Code[] = [];
    for (let i = 0; i < this.left.length; i++) {
      if (this.rules.fits(this.left[i], clue)) kept.push(this.left[i]);
    }
    this.left = kept;
  }
}

register((setup) => new Guesser(setup));
