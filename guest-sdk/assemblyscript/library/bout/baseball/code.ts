// Codes: which there are, and how they score.

/** Distinct digits read as a decimal number: with three digits, 12 is "012". */
export type Code = i32;

/** Stands where there is no code, since a number cannot be null. */
export const NO_CODE: Code = -1;

/** The right digits in the right place, and those in the wrong place. Scores compare with `==`. */
export class Score {
  // One object for each score, so that scoring makes no garbage.
  private static readonly known: StaticArray<Score | null> = new StaticArray(11 * 11);

  private constructor(
    readonly strikes: i32,
    readonly balls: i32,
  ) {}

  static of(strikes: i32, balls: i32): Score {
    const known = Score.known[strikes * 11 + balls];
    if (known) return known;
    const score = new Score(strikes, balls);
    Score.known[strikes * 11 + balls] = score;
    return score;
  }

  /** "1S2B". */
  toString(): string {
    return `${this.strikes}S${this.balls}B`;
  }
}

/** A guess and what it scored. */
export class Scored {
  constructor(
    readonly guess: Code,
    readonly strikes: i32,
    readonly balls: i32,
  ) {}

  get score(): Score {
    return Score.of(this.strikes, this.balls);
  }
}

/** The figures of this match, which an organiser may have changed. */
export class Rules {
  constructor(
    readonly digits: i32,
    readonly rounds: i32,
    readonly turnLimit: i32,
  ) {}

  /** Every code, in ascending order, in an array of the caller's own. */
  allCodes(): Code[] {
    const codes: Code[] = [];
    pushCodes(codes, 0, 0, this.digits);
    return codes;
  }

  /** Whether a number is a code. Answering with any other is a violation. */
  isCode(code: Code): bool {
    let rest = u32(code);
    let used: u32 = 0;
    for (let place = 0; place < this.digits; place++, rest /= 10) used |= 1 << (rest % 10);
    return rest == 0 && i32(popcnt(used)) == this.digits;
  }

  /** What a guess scores against a secret. Both must be codes. */
  score(guess: Code, secret: Code): Score {
    const packed = packedScore(guess, secret, this.digits);
    return Score.of(packed >> 4, packed & 15);
  }

  /** Whether a code could be the secret, given one scored guess. */
  fits(code: Code, clue: Scored): bool {
    return packedScore(clue.guess, code, this.digits) == (clue.strikes << 4) + clue.balls;
  }

  /** As a replay spells a code, with its leading zero: "012". */
  format(code: Code): string {
    return code.toString().padStart(this.digits, "0");
  }
}

/** Adds every way to extend a prefix, whose digits are the bits of `used`. */
function pushCodes(codes: Code[], prefix: Code, used: i32, digitsLeft: i32): void {
  for (let digit = 0; digit < 10; digit++) {
    if (used & (1 << digit)) continue;
    if (digitsLeft <= 1) codes.push(prefix * 10 + digit);
    else pushCodes(codes, prefix * 10 + digit, used | (1 << digit), digitsLeft - 1);
  }
}

/** 16 strikes + balls. */
function packedScore(guess: u32, secret: u32, digits: i32): i32 {
  let strikes = 0;
  let guessed: u32 = 0;
  let hidden: u32 = 0;
  for (let place = 0; place < digits; place++, guess /= 10, secret /= 10) {
    if (guess % 10 == secret % 10) strikes++;
    guessed |= 1 << (guess % 10);
    hidden |= 1 << (secret % 10);
  }
  return (strikes << 4) + i32(popcnt(guessed & hidden)) - strikes;
}
