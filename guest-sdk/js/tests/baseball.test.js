// Baseball's helpers against a reference that compares codes as text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { baseball, Rng } from "bout";

const NUMBERS = Array.from({ length: 10_400 }, (_, index) => index - 200);

/** @type {(code: number, digits: number) => string[]} */
const written = (code, digits) => [...String(code).padStart(digits, "0")];

/** @param {number} digits */
const everyCode = (digits) =>
  NUMBERS.filter((number) => number >= 0 && number < 10 ** digits && new Set(written(number, digits)).size === digits);

/** @type {(guess: number, secret: number, digits: number) => baseball.Score} */
function scoreAsText(guess, secret, digits) {
  const hidden = written(secret, digits);
  const strikes = written(guess, digits).filter((digit, place) => digit === hidden[place]).length;
  return { strikes, balls: written(guess, digits).filter((digit) => hidden.includes(digit)).length - strikes };
}

/** @type {(rng: Rng, digits: number, count: number) => number[]} */
function sample(rng, digits, count) {
  const codes = everyCode(digits);
  rng.shuffle(codes);
  return codes.slice(0, count).sort((a, b) => a - b);
}

for (const digits of [3, 4]) {
  test(`the codes are the numbers with ${digits} different digits`, () => {
    const codes = everyCode(digits);
    const accepted = NUMBERS.filter((number) => baseball.isCode(number, digits));
    assert.deepEqual(accepted, codes);
    assert.deepEqual(baseball.allCodes(digits), codes);
    assert.deepEqual([...new baseball.CodeSet(digits)], codes);
  });

  test(`scores and sets of ${digits} digits match the reference`, () => {
    const rng = new Rng(1);
    for (const count of [0, 1, 2, 40, 300, Infinity, Infinity]) {
      const chosen = sample(rng, digits, count);
      const guess = rng.pick(everyCode(digits));
      const scores = chosen.map((secret) => scoreAsText(guess, secret, digits));
      const found = chosen.map((secret) => baseball.score(guess, secret, digits));
      assert.deepEqual(found, scores);

      const left = new baseball.CodeSet(digits, chosen);
      const groups = [];
      for (let strikes = 0; strikes < 6; strikes++) {
        for (let balls = 0; balls < 6; balls++) {
          const scored = { guess, strikes, balls };
          const expected = chosen.filter((_, at) => scores[at].strikes === strikes && scores[at].balls === balls);
          const oneByOne = chosen.filter((code) => baseball.fits(scored, code, digits));
          assert.deepEqual(oneByOne, expected);
          assert.deepEqual([...left.fitting(scored)], expected);
          if (expected.length > 0) groups.push([{ strikes, balls }, expected]);
        }
      }
      const split = Array.from(left.split(guess), ([score, codes]) => [score, [...codes]]);
      assert.deepEqual(split, groups);
    }
  });

  test(`a set of ${digits} digits is indexed like an array`, () => {
    const rng = new Rng(2);
    for (const count of [1, 2, 500, Infinity]) {
      const chosen = sample(rng, digits, count);
      const left = new baseball.CodeSet(digits, chosen.toReversed());
      assert.equal(left.length, chosen.length);
      for (let index = -chosen.length; index < chosen.length; index++) assert.equal(left.at(index), chosen.at(index));
      const members = NUMBERS.filter((number) => left.has(number));
      assert.deepEqual(members, chosen);
      assert.throws(() => left.at(chosen.length), /there is no index/);
    }
  });
}

test("a score is a key of a split", () => {
  const group = new baseball.CodeSet(3).split(123).get(baseball.score(123, 231, 3));
  assert.deepEqual([...(group ?? [])], [231, 312]);
});

test("mistakes are named", () => {
  for (const wrong of [112, -13, 1234, 12.5]) {
    const message = new RegExp(`${wrong} is not a code`);
    assert.throws(() => baseball.score(123, wrong, 3), message);
    assert.throws(() => new baseball.CodeSet(3).split(wrong), message);
    assert.throws(() => new baseball.CodeSet(3, [wrong]), message);
  }
  assert.throws(() => baseball.score(123, 456, 5), /3 or 4 digits, not 5/);
});
