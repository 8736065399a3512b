// Baseball's codes, and how a guess is scored.

/**
 * Different digits, read as a decimal number: with three digits, 12 stands for 012.
 * @typedef {number} Code
 */

/**
 * The result of a guess. Equal scores from this library are the same object, so they work with `===` and as keys.
 * @typedef {object} Score
 * @property {number} strikes The number of right digits in the right place.
 * @property {number} balls The number of right digits in the wrong place.
 */

/**
 * Lists the codes of one length, and packs each of them: five bits for each place, then from bit 20 one bit for each
 * digit used. Other numbers get 0.
 * @param {number} digits
 */
function makeTable(digits) {
  const packed = new Int32Array(10 ** digits);
  /** @type {Code[]} */
  const codes = [];
  /** @type {(place: number, number: number, bits: number) => void} */
  const extend = (place, number, bits) => {
    if (place === digits) {
      packed[number] = bits;
      codes.push(number);
      return;
    }
    for (let digit = 0; digit < 10; digit++) {
      const used = 1 << (20 + digit);
      if (!(bits & used)) extend(place + 1, number * 10 + digit, bits | used | (digit << (5 * place)));
    }
  };
  extend(0, 0, 0);
  return { packed, codes };
}

// The runtime evaluates this module in advance, so these tables cost no fuel.
const THREE_DIGITS = makeTable(3);
const FOUR_DIGITS = makeTable(4);
const BIT_COUNTS = new Uint8Array(1024);
for (let bits = 1; bits < BIT_COUNTS.length; bits++) BIT_COUNTS[bits] = BIT_COUNTS[bits >> 1] + (bits & 1);

/**
 * Every score, by the number of digits that the two codes share, and then by strikes.
 * @type {Readonly<Score>[][]}
 */
export const SCORES = Array.from({ length: 5 }, (_, shared) =>
  Array.from({ length: shared + 1 }, (_, strikes) => Object.freeze({ strikes, balls: shared - strikes })),
);

/** @param {number} digits */
export function badDigits(digits) {
  return new RangeError(`a code has 3 or 4 digits, not ${digits}; pass \`setup.rules.digits\``);
}

/**
 * @param {unknown} value
 * @param {number} digits
 */
export function notACode(value, digits) {
  const shown = typeof value === "string" ? `"${value}"` : String(value);
  return new RangeError(`${shown} is not a code; use a number with ${digits} different digits, counting a leading 0`);
}

/** @param {number} digits */
function tableFor(digits) {
  if (digits === 3) return THREE_DIGITS;
  if (digits === 4) return FOUR_DIGITS;
  throw badDigits(digits);
}

/**
 * Every code with that many digits, in ascending order.
 * @param {number} digits
 */
export function allCodes(digits) {
  return tableFor(digits).codes.slice();
}

/**
 * Whether `value` is a number with that many different digits.
 * @param {unknown} value
 * @param {number} digits
 */
export function isCode(value, digits) {
  const { packed } = tableFor(digits);
  return typeof value === "number" && packed[value] > 0;
}

/**
 * The score of `guess` against `secret`. To test many secrets at once, `CodeSet` is much cheaper.
 * @param {Code} guess
 * @param {Code} secret
 * @param {number} digits
 */
export function score(guess, secret, digits) {
  const { packed } = tableFor(digits);
  const one = packed[guess];
  const other = packed[secret];
  if (!one || !other) throw notACode(one ? secret : guess, digits);
  // Adding 15 to each place carries into its fifth bit wherever the digits differ. The remainder sums those bits.
  const different = ((((one ^ other) + 0x7bdef) & 0x84210) >> 4) % 31;
  return SCORES[BIT_COUNTS[(one & other) >> 20]][digits - different];
}
