// Sets of codes as BigInts, in which bit n stands for the code n. One operation then tests every code.

/** @import { Code, Score } from "./codes.js" */

import { allCodes, badDigits, isCode, notACode, SCORES } from "./codes.js";

/**
 * The codes of one length: all of them, those with a digit in a given place, and those with it in any place.
 * @param {number} digits
 */
function makeMasks(digits) {
  /** @returns {bigint[]} */
  const byDigit = () => new Array(10).fill(0n);
  const placed = Array.from({ length: digits }, byDigit);
  const anywhere = byDigit();
  let every = 0n;
  for (const code of allCodes(digits)) {
    const bit = 1n << BigInt(code);
    every |= bit;
    for (let place = 0, rest = code; place < digits; place++, rest = (rest / 10) | 0) {
      placed[place][rest % 10] |= bit;
      anywhere[rest % 10] |= bit;
    }
  }
  // A BigInt has no bit count, so bits are counted in parallel, in lanes of 16.
  const lanes = Math.ceil(10 ** digits / 16);
  const counting = ["5555", "3333", "0f0f", "00ff"].map((pattern) => BigInt(`0x${pattern.repeat(lanes)}`));
  return { every, placed, anywhere, lanes, counting };
}

const MASKS = { 3: makeMasks(3), 4: makeMasks(4) };

/** The remainder of a division by this is the sum of a number's 16-bit lanes. */
const LANE = 0xffffn;

/**
 * Splits `bits` into those that are set in exactly 0, 1, 2, 3 and 4 of the masks, with a binary adder.
 * @param {bigint} bits
 * @param {bigint} a
 * @param {bigint} b
 * @param {bigint} c
 * @param {bigint} d
 */
function groupByCount(bits, a, b, c, d) {
  const oneOfAb = a ^ b;
  const oneOfCd = c ^ d;
  const bothAb = a & b;
  const bothCd = c & d;
  const odd = bits & (oneOfAb ^ oneOfCd);
  const twoOrThree = bits & (bothAb ^ bothCd ^ (oneOfAb & oneOfCd));
  const three = odd & twoOrThree;
  const four = bothAb & bothCd & bits;
  return [bits ^ (odd | twoOrThree | four), odd ^ three, twoOrThree ^ three, three, four];
}

/** This many bits fit in a small integer, which the interpreter handles fastest. */
const WORD_BITS = 30;

/**
 * Appends the position of each set bit, counting from `first`. It halves the number, which skips empty parts cheaply.
 * @param {bigint} bits
 * @param {number} first
 * @param {number} words The length of `bits`.
 * @param {number[]} found
 */
function listBits(bits, first, words, found) {
  if (words === 1) {
    for (let rest = Number(bits); rest; rest &= rest - 1) found.push(first + 31 - Math.clz32(rest & -rest));
    return;
  }
  const lowWords = words >> 1;
  const shift = BigInt(lowWords * WORD_BITS);
  const high = bits >> shift;
  const low = bits ^ (high << shift);
  if (low) listBits(low, first, lowWords, found);
  if (high) listBits(high, first + lowWords * WORD_BITS, words - lowWords, found);
}

/** An immutable set of codes that is cheap to filter. It lists its codes in ascending order. */
export class CodeSet {
  /**
   * The number of digits in each code.
   * @readonly
   * @type {number}
   */
  digits;
  #masks;
  #bits;
  /**
   * The number of codes in each lane, once it has been needed.
   * @type {bigint | undefined}
   */
  #laneCounts;

  /**
   * @param {number} digits
   * @param {Iterable<Code>} [codes] The default is every code.
   */
  constructor(digits, codes) {
    if (digits !== 3 && digits !== 4) throw badDigits(digits);
    this.digits = digits;
    this.#masks = MASKS[digits];
    this.#bits = codes ? 0n : this.#masks.every;
    if (!codes) return;
    for (const code of codes) {
      if (!isCode(code, digits)) throw notACode(code, digits);
      this.#bits |= 1n << BigInt(code);
    }
  }

  /** The number of codes. */
  get length() {
    return Number(this.#countLanes() % LANE);
  }

  /**
   * The codes that would give this guess this score if they were the secret: `left.fitting(seen.mine)`.
   * @param {Score & { guess: Code }} scored
   */
  fitting(scored) {
    const { byStrikes, byShared } = this.#compare(scored.guess);
    return this.#with((byStrikes[scored.strikes] ?? 0n) & (byShared[scored.strikes + scored.balls] ?? 0n));
  }

  /**
   * For each score that `guess` can get, the codes that would be left. The order is by strikes, then by balls.
   * @param {Code} guess
   */
  split(guess) {
    const { byStrikes, byShared } = this.#compare(guess);
    /** @type {Map<Readonly<Score>, CodeSet>} */
    const groups = new Map();
    for (let strikes = 0; strikes <= this.digits; strikes++) {
      for (let shared = strikes; byStrikes[strikes] && shared <= this.digits; shared++) {
        const bits = byStrikes[strikes] & byShared[shared];
        if (bits) groups.set(SCORES[shared][strikes], this.#with(bits));
      }
    }
    return groups;
  }

  /**
   * Whether `code` is in the set.
   * @param {Code} code
   */
  has(code) {
    return isCode(code, this.digits) && ((this.#bits >> BigInt(code)) & 1n) === 1n;
  }

  /**
   * The code at `index`, where 0 is the lowest and -1 the highest. Unlike an array, it throws if there is none.
   * @param {number} index
   * @returns {Code}
   */
  at(index) {
    const count = this.length;
    if (!(Number.isInteger(index) && index >= -count && index < count)) {
      throw new RangeError(`there is no index ${index} in a set of ${count} codes; check its length first`);
    }
    const needed = index < 0 ? -index : count - index;
    // The code is in the highest lane that has enough codes from there up.
    const counts = this.#countLanes();
    let lane = 0;
    let fromLane = count;
    for (let end = this.#masks.lanes; end - lane > 1; ) {
      const middle = (lane + end) >> 1;
      const fromMiddle = Number((counts >> BigInt(middle * 16)) % LANE);
      if (fromMiddle >= needed) {
        lane = middle;
        fromLane = fromMiddle;
      } else {
        end = middle;
      }
    }
    let bits = Number((this.#bits >> BigInt(lane * 16)) & LANE);
    for (let skip = fromLane - needed; skip > 0; skip--) bits &= bits - 1;
    return lane * 16 + 31 - Math.clz32(bits & -bits);
  }

  /** @returns {IterableIterator<Code>} */
  [Symbol.iterator]() {
    /** @type {Code[]} */
    const codes = [];
    if (this.#bits) listBits(this.#bits, 0, Math.ceil(10 ** this.digits / WORD_BITS), codes);
    return codes.values();
  }

  /** @param {bigint} bits */
  #with(bits) {
    const subset = new CodeSet(this.digits);
    subset.#bits = bits;
    return subset;
  }

  #countLanes() {
    if (this.#laneCounts === undefined) {
      const masks = this.#masks.counting;
      let counts = this.#bits - ((this.#bits >> 1n) & masks[0]);
      counts = (counts & masks[1]) + ((counts >> 2n) & masks[1]);
      counts = (counts + (counts >> 4n)) & masks[2];
      this.#laneCounts = (counts + (counts >> 8n)) & masks[3];
    }
    return this.#laneCounts;
  }

  /**
   * The codes grouped by their strikes against `guess`, and by the number of digits that they share with it.
   * @param {Code} guess
   */
  #compare(guess) {
    if (!isCode(guess, this.digits)) throw notACode(guess, this.digits);
    const { placed, anywhere } = this.#masks;
    const ones = guess % 10;
    const tens = ((guess / 10) | 0) % 10;
    const hundreds = ((guess / 100) | 0) % 10;
    const thousands = (guess / 1000) | 0;
    const placedFourth = this.digits === 4 ? placed[3][thousands] : 0n;
    const anywhereFourth = this.digits === 4 ? anywhere[thousands] : 0n;
    return {
      byStrikes: groupByCount(this.#bits, placed[0][ones], placed[1][tens], placed[2][hundreds], placedFourth),
      byShared: groupByCount(this.#bits, anywhere[ones], anywhere[tens], anywhere[hundreds], anywhereFourth),
    };
  }
}
