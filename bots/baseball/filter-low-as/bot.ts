// filter-low guesses the lowest code that fits every answer so far. Its secrets are uniform.
// Every language's filter-low makes the same choices and draws, so their fuel can be compared.

import { Ask, Bot, Code, Observation, Rules, Setup, register } from "bout/baseball";
import { Rng } from "bout/rng";

class FilterLow implements Bot {
  private readonly rules: Rules;
  private readonly rng: Rng;
  private readonly all: Code[];
  private left: Code[];

  constructor(setup: Setup) {
    const all = setup.rules.allCodes();
    this.rules = setup.rules;
    this.rng = new Rng(setup.seed);
    this.all = all;
    this.left = all.slice();
  }

  observe(seen: Observation): Code {
    if (seen.ask == Ask.Nothing) return 0;
    if (seen.ask == Ask.Secret) {
      this.left = this.all.slice();
      return this.rng.pick(this.all);
    }
    const left = this.left;
    const clue = seen.mine;
    if (clue) {
      let kept = 0;
      for (let i = 0; i < left.length; i++) {
        const code = left[i];
        if (this.rules.fits(code, clue)) left[kept++] = code;
      }
      left.length = kept;
    }
    return left[0];
  }
}

register((setup) => new FilterLow(setup));
