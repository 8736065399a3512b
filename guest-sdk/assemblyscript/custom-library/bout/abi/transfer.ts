// The memory through which a custom game's strings and lists pass between the host and the bot.
// What arrives is copied out of it, and every call uses it again.

import { isReadingParam, roomForParam } from "./param-room";

const MIN_BLOCK_BYTES: usize = 4096;
const MAX_BYTES: u64 = 1 << 29;

let block: usize = 0;
let size: usize = 0;
let used: usize = 0;

/** A full block stays where it is, since this call still uses it. Each is at least twice the last, so growth ends. */
export function reserve(wanted: u64): usize {
  if (wanted > MAX_BYTES) throw new RangeError("a list or a string is too long to pass");
  const bytes = (usize(wanted) + 7) & ~7;
  if (used + bytes >= size) {
    size = max<usize>(size * 2, bytes + MIN_BLOCK_BYTES);
    block = heap.alloc(size);
    used = 0;
  }
  used += bytes;
  return block + used - bytes;
}

/** What was reserved stays readable until the next `reserve`. */
export function release(): void {
  used = 0;
}

export function cabi_realloc(old: usize, oldBytes: usize, _align: usize, bytes: usize): usize {
  if (isReadingParam()) return roomForParam(bytes);
  const fresh = reserve(bytes);
  if (oldBytes) memory.copy(fresh, old, min(oldBytes, bytes));
  return fresh;
}

export function liftString(address: usize, bytes: i32): string {
  return String.UTF8.decodeUnsafe(address, bytes);
}

/** Half of a surrogate pair becomes U+FFFD, which is as long. */
export function lowerString(text: string, bytes: i32): usize {
  const address = reserve(bytes);
  String.UTF8.encodeUnsafe(changetype<usize>(text), text.length, address, false, String.UTF8.ErrorMode.REPLACE);
  return address;
}

export function liftNumbers<T>(address: usize, length: i32): T[] {
  const numbers = new Array<T>(length);
  memory.copy(numbers.dataStart, address, usize(length) * sizeof<T>());
  return numbers;
}

export function lowerNumbers<T>(numbers: T[]): usize {
  const bytes = usize(numbers.length) * sizeof<T>();
  const address = reserve(bytes);
  memory.copy(address, numbers.dataStart, bytes);
  return address;
}
