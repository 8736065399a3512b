// Writes a shape as a line of the log. It goes straight into one buffer, since joining strings takes far more fuel.

import { MAX_LINE_BYTES } from "../host";
import { hostLog } from "./imports";

const LINE = memory.data(i32(MAX_LINE_BYTES));

let used: usize = 0;
let isDrawable = true;

export function begin(kind: string): void {
  used = 0;
  isDrawable = true;
  putAscii('bout:draw {"shape":"');
  putAscii(kind);
  putAscii('"');
}

export function number(key: string, value: f64): void {
  putKey(key);
  putNumber(value);
}

/** It also escapes what some readers take as the end of a line. */
export function text(key: string, value: string): void {
  putKey(key);
  putAscii('"');
  for (let at = 0; at < value.length && isDrawable; at++) {
    const letter = value.codePointAt(at);
    const isControl = letter < 0x20 || (letter >= 0x7f && letter < 0xa0) || letter == 0x2028 || letter == 0x2029;
    if (isControl || letter == 0x22 || letter == 0x5c) {
      putAscii(`\\u${letter.toString(16).padStart(4, "0")}`);
    } else if (letter < 0x80) {
      if (hasRoom(1)) store<u8>(LINE + used++, letter);
    } else {
      putUtf8(value, at, letter > 0xffff ? 2 : 1);
      if (letter > 0xffff) at++;
    }
  }
  putAscii('"');
}

/** An x with no y is ignored. */
export function points(numbers: f64[]): void {
  putKey("points");
  putAscii("[");
  for (let at = 0; at + 1 < numbers.length && isDrawable; at += 2) {
    putAscii(at ? ",[" : "[");
    putNumber(numbers[at]);
    putAscii(",");
    putNumber(numbers[at + 1]);
    putAscii("]");
  }
  putAscii("]");
}

export function end(): void {
  putAscii("}");
  if (isDrawable) hostLog(LINE, used);
}

function hasRoom(bytes: usize): bool {
  if (used + bytes > MAX_LINE_BYTES) isDrawable = false;
  return isDrawable;
}

function putKey(key: string): void {
  putAscii(',"');
  putAscii(key);
  putAscii('":');
}

/** A whole number is written as an integer, which is shorter and takes less fuel. */
function putNumber(value: f64): void {
  if (!Number.isFinite(value)) isDrawable = false;
  putAscii(abs(value) < 1e9 && trunc(value) == value ? i32(value).toString() : value.toString());
}

function putAscii(ascii: string): void {
  const length = usize(ascii.length);
  if (!hasRoom(length)) return;
  for (let at: usize = 0; at < length; at++) store<u8>(LINE + used + at, load<u16>(changetype<usize>(ascii) + 2 * at));
  used += length;
}

/** One letter. Half of a surrogate pair becomes U+FFFD. */
function putUtf8(value: string, at: i32, units: i32): void {
  const encoded = memory.data(4);
  const start = changetype<usize>(value) + 2 * usize(at);
  const bytes = String.UTF8.encodeUnsafe(start, units, encoded, false, String.UTF8.ErrorMode.REPLACE);
  if (!hasRoom(bytes)) return;
  memory.copy(LINE + used, encoded, bytes);
  used += bytes;
}
