// A test bot that logs every field that it is given, and its answer. It guesses codes that fit, but gives some
// void secrets and guesses, and crashes now and then in mid-round, so that every option is seen both empty and full.

import { Ask, Bot, Code, NO_CODE, Observation, Rules, Scored, Setup, Verdict, register } from "bout/baseball";
import { Rng } from "bout/rng";

class Probe implements Bot {
  private readonly rules: Rules;
  private readonly rng: Rng;
  private left: Code[];

  constructor(setup: Setup) {
    const rules = setup.rules;
    this.rules = rules;
    this.rng = new Rng(setup.seed);
    this.left = rules.allCodes();
    console.log(`seed ${setup.seed}`);
    console.log(`rules ${rules.digits} ${rules.rounds} ${rules.turnLimit}`);
    console.log(`so far ${setup.won} ${setup.lost} ${setup.drawn} ${this.code(setup.secret)}`);
  }

  observe(seen: Observation): Code {
    const result = seen.ended;
    const ended = result ? `${verdictName(result.verdict)}/${this.code(result.foeSecret)}` : "-";
    const turn = `${this.scored(seen.mine)} ${this.scored(seen.theirs)}`;
    console.log(`ask ${askName(seen.ask)} ${seen.round} ${seen.turn} ${turn} ${ended}`);
    if (seen.round >= 20 && seen.turn == 2 && this.rng.chance(1, 4)) throw new Error("on purpose");
    const clue = seen.mine;
    if (seen.ask != Ask.Guess) this.left = this.rules.allCodes();
    else if (clue) {
      const before = this.left;
      this.left = [];
      for (let i = 0; i < before.length; i++) if (this.rules.fits(before[i], clue)) this.left.push(before[i]);
    }
    const answer = this.rng.pick(this.left);
    const spoil = this.rng.chance(1, 4);
    console.log(`answer ${this.code(spoil ? NO_CODE : answer)}`);
    // Cut to 16 bits, this would be a code.
    return spoil ? answer + 0x10000 : answer;
  }

  private code(code: Code): string {
    return code == NO_CODE ? "-" : this.rules.format(code);
  }

  private scored(scored: Scored | null): string {
    return scored ? `${this.code(scored.guess)}/${scored.score.strikes}/${scored.score.balls}` : "-";
  }
}

function askName(ask: Ask): string {
  return ask == Ask.Secret ? "secret" : ask == Ask.Guess ? "guess" : ask == Ask.Nothing ? "nothing" : "?";
}

function verdictName(verdict: Verdict): string {
  return verdict == Verdict.Won ? "won" : verdict == Verdict.Lost ? "lost" : verdict == Verdict.Drawn ? "drawn" : "?";
}

register((setup) => new Probe(setup));
