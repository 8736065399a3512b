// Codes: which there are, and how they score.

/** Distinct digits read as a decimal number: with three digits, 12 is "012". */
export type Code = i32;

/** Stands where there is no code, since a number cannot be null. */
export const NO_CODE: Code = -1;

/**
 * The right digits in the right place, and those in the wrong place.
 * The reference itself holds the bits, so scores make no garbage, compare with `==` and serve as a Map's keys.
 */
@unmanaged
export class Score {
  private constructor() {}

  static of(strikes: i32, balls: i32): Score {
    return changetype<Score>(0x100 | (strikes << 4) | balls);
  }

  get strikes(): i32 {
    return (changetype<i32>(this) >> 4) & 15;
  }

  get balls(): i32 {
    return changetype<i32>(this) & 15;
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
    readonly score: Score,
  ) {}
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
    return scoreOf(guess, secret, this.digits);
  }

  /** Whether a code could be the secret, given one scored guess. */
  fits(code: Code, clue: Scored): bool {
    return scoreOf(clue.guess, code, this.digits) == clue.score;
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

function scoreOf(guess: u32, secret: u32, digits: i32): Score {
  let strikes = 0;
  let guessed: u32 = 0;
  let hidden: u32 = 0;
  for (let place = 0; place < digits; place++, guess /= 10, secret /= 10) {
    if (guess % 10 == secret % 10) strikes++;
    guessed |= 1 << (guess % 10);
    hidden |= 1 << (secret % 10);
  }
  return Score.of(strikes, i32(popcnt(guessed & hidden)) - strikes);
}
