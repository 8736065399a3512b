// Random numbers, fuel and parameters.

import assert from "node:assert/strict";
import { test } from "node:test";
import { budget, fuelLeft, param, Rng } from "bout";
import { grant, params } from "bout/testing";

test("the stream is SplitMix64", () => {
  const rng = new Rng(0n);
  const draws = [rng.nextU64(), rng.nextU64(), rng.nextU64()];
  assert.deepEqual(draws, [0xe220a8397b1dcdafn, 0x6e789e6aa1b965f4n, 0x06c45d188009454fn]);
});

test("each choice scales the top half of one draw", () => {
  // As fractions of 2 ** 64, the draws above are 0.883, 0.432 and 0.026.
  const rng = new Rng(0);
  assert.deepEqual([rng.below(1000), rng.pick("abcdefghij"), rng.chance(3, 100)], [883, "e", true]);
  const items = [0, 1, 2, 3];
  new Rng(0).shuffle(items);
  assert.deepEqual(items, [2, 0, 1, 3]);
});

test("a mistake takes no draw", () => {
  const rng = new Rng(0);
  assert.throws(() => rng.pick([]), /empty/);
  assert.throws(() => rng.below(-1), /-1 is out of range/);
  assert.equal(rng.below(1000), 883);
});

test("fuel counts down to zero", () => {
  grant({ fuel: 10_000, bank: 5_000 });
  assert.deepEqual(budget(), { fuel: 10_000, bank: 5_000 });
  assert.deepEqual([fuelLeft(), fuelLeft(), fuelLeft(), fuelLeft()], [15_000, 5_000, 0, 0]);
});

test("a parameter gets the type of its default", () => {
  params.set("one", "1").set("off", "False");
  assert.deepEqual([param("one", false), param("one", 7), param("one", 7n), param("one", "")], [true, 1, 1n, "1"]);
  assert.equal(param("off", true), false);
  assert.equal(param("unset", 7), 7);
});

test("a bad parameter is named", () => {
  params.set("half", "0.5").set("empty", "");
  assert.throws(() => param("half", 1n), /"half" is "0.5".*an integer/);
  assert.throws(() => param("half", true), /true or false/);
  assert.throws(() => param("empty", 1), /a finite number/);
  // @ts-expect-error
  assert.throws(() => param("unset", null), /default of the parameter "unset" is null/);
});
