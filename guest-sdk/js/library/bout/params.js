// Parameters: values that can be changed without editing the bot.

import * as host from "./host.js";

/** @typedef {boolean | number | bigint | string} Value */

/**
 * The type of a literal, so that a default of `3` gives a `number`.
 * @template T
 * @typedef {T extends boolean ? boolean : T extends number ? number : T extends bigint ? bigint : string} Widened
 */

const BOOLEANS = new Map(Object.entries({ true: true, false: false, 1: true, 0: false }));

/**
 * For each type of default: a parser that returns undefined for bad text, and what it expects.
 * @type {Record<string, { parse(text: string): Value | undefined, expected: string } | undefined>}
 */
const TYPES = {
  boolean: { parse: (text) => BOOLEANS.get(text.trim().toLowerCase()), expected: "true or false" },
  number: { parse: (text) => (text.trim() && Number.isFinite(+text) ? +text : undefined), expected: "a finite number" },
  bigint: { parse: (text) => (/^\s*[+-]?\d+\s*$/.test(text) ? BigInt(text) : undefined), expected: "an integer" },
  string: { parse: (text) => text, expected: "any text" },
};

/**
 * The parameter `key`, converted to the type of `fallback`. If it is not set, `fallback`.
 * @template {Value} T
 * @param {string} key
 * @param {T} fallback
 * @returns {Widened<T>}
 */
export function param(key, fallback) {
  const type = TYPES[typeof fallback];
  if (!type) {
    throw new TypeError(
      `the default of the parameter "${key}" is ${String(fallback)}; use a boolean, a number, a BigInt or a string`,
    );
  }
  const text = host.param(key);
  const value = text === undefined ? fallback : type.parse(text);
  if (value === undefined) {
    throw new TypeError(
      `the parameter "${key}" is "${text}", which is not like its default, ${fallback}; set it to ${type.expected}`,
    );
  }
  return /** @type {Widened<T>} */ (value);
}
