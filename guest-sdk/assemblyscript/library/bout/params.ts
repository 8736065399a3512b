// Parameters: values that can be changed without editing the bot.

import { hostParam } from "./abi/imports";
import { setReadingParam } from "./abi/param-room";

/**
 * The parameter `key`, converted to the type of `fallback`: a boolean, an integer, a float or a string. If it is not set,
 * `fallback`. It crashes if the parameter's text is not a value of that type.
 */
export function param<T>(key: string, fallback: T): T {
  const text = textOf(key);
  if (text === null) return fallback;
  if (isString<T>()) {
    return changetype<T>(text);
  } else if (isBoolean<T>()) {
    const word = text.trim();
    if (word == "1" || isInAnyCase(word, "true")) return true as T;
    if (word == "0" || isInAnyCase(word, "false")) return false as T;
    throw new Error(unlike(key, text, `${fallback}`, "true or false"));
  } else if (isInteger<T>()) {
    const most = u64.MAX_VALUE >> (64 - 8 * sizeof<T>() + u64(isSigned<T>()));
    const least: i64 = isSigned<T>() ? ~i64(most) : 0;
    const word = text.trim();
    const isNegative = word.startsWith("-");
    const digits = word.slice(afterSign(word, 0));
    if (isUpTo(digits, isNegative ? u64(-least) : most)) {
      const magnitude = U64.parseInt(digits, 10);
      return (isNegative ? -magnitude : magnitude) as T;
    }
    throw new Error(unlike(key, text, `${fallback}`, `an integer from ${least} to ${most}`));
  } else if (isFloat<T>()) {
    const word = text.trim();
    const number = parseFloat(word) as T;
    if (isDecimal(word) && Number.isFinite(f64(number))) return number;
    throw new Error(unlike(key, text, `${fallback}`, "a finite number"));
  } else {
    ERROR("the default of a parameter must be a boolean, an integer, a float or a string");
    return fallback;
  }
}

function textOf(key: string): string | null {
  const utf8 = String.UTF8.encode(key, false, String.UTF8.ErrorMode.REPLACE);
  // An option of a string: whether there is one, its address and its length.
  const result = memory.data(12, 4);
  setReadingParam(true);
  hostParam(changetype<usize>(utf8), utf8.byteLength, result);
  setReadingParam(false);
  return load<bool>(result) ? String.UTF8.decodeUnsafe(load<usize>(result, 4), load<usize>(result, 8)) : null;
}

function unlike(key: string, text: string, fallback: string, expected: string): string {
  return `the parameter "${key}" is "${text}", which is not like its default, ${fallback}; set it to ${expected}`;
}

/** `toLowerCase` would add Unicode's tables to the bot. */
function isInAnyCase(word: string, lowerCase: string): bool {
  for (let at = 0; at < word.length; at++) {
    if ((word.charCodeAt(at) | 0x20) != lowerCase.charCodeAt(at)) return false;
  }
  return word.length == lowerCase.length;
}

// The standard library's parsers stop at the first wrong letter and wrap on overflow, so these check the text first.

function isUpTo(digits: string, most: u64): bool {
  if (digits.length == 0 || afterDigits(digits, 0) < digits.length) return false;
  let value: u64 = 0;
  for (let at = 0; at < digits.length; at++) {
    const digit = u64(digits.charCodeAt(at) - 0x30);
    if (digit > most || value > (most - digit) / 10) return false;
    value = value * 10 + digit;
  }
  return true;
}

/** A text with no digit before its exponent passes, since `parseFloat` gives NaN for it. */
function isDecimal(word: string): bool {
  let end = afterDigits(word, afterSign(word, 0));
  if (word.charAt(end) == ".") end = afterDigits(word, end + 1);
  if (isInAnyCase(word.charAt(end), "e")) {
    const exponent = afterSign(word, end + 1);
    end = afterDigits(word, exponent);
    if (end == exponent) return false;
  }
  return end == word.length;
}

function afterSign(word: string, at: i32): i32 {
  return word.startsWith("+", at) || word.startsWith("-", at) ? at + 1 : at;
}

function afterDigits(word: string, start: i32): i32 {
  let end = start;
  while (u32(word.charCodeAt(end) - 0x30) < 10) end++;
  return end;
}
