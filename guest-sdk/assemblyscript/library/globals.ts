// Stand-ins for the parts of the standard library that expect a JavaScript host. The recipe swaps them in with --use.
// WASI is linked only into a bot that reads the clock or draws from Math.random or crypto.
// This file and its imports load before the collector is set up, so their top levels must allocate nothing.

import { Date as StandardDate } from "date";
import { OBJECT, TOTAL_OVERHEAD } from "rt/common";
import { clockTimeGet, hostLog, randomGet } from "./bout/abi/imports";
import { log } from "./bout/host";

const REALTIME = 0;
const MONOTONIC = 1;
const SCRATCH = memory.data(8, 8);

const ABORT_TEXT_UNITS = 2048;
// A message and a file's name, at up to 3 bytes a unit, and the words round them.
const ABORT_LINE = memory.data(2 * 3 * ABORT_TEXT_UNITS + 64);

/** Logs why the bot stops, and traps. It takes raw pointers and allocates nothing: the heap or the stack may be full. */
export function boutAbort(
  message: string | null = null,
  file: string | null = null,
  line: u32 = 0,
  column: u32 = 0,
): void {
  let end = putText(ABORT_LINE, changetype<usize>("abort"));
  if (__stack_pointer < __data_end) {
    // The compiler puts its own words for this where the heap overwrites them.
    end = putText(end, changetype<usize>(": stack overflow"));
  } else {
    if (changetype<usize>(message)) {
      end = putText(putText(end, changetype<usize>(": ")), changetype<usize>(message));
    }
    if (changetype<usize>(file)) {
      end = putText(putText(end, changetype<usize>(" at ")), changetype<usize>(file));
      end = putNumber(putText(end, changetype<usize>(":")), line);
      end = putNumber(putText(end, changetype<usize>(":")), column);
    }
  }
  hostLog(ABORT_LINE, end - ABORT_LINE);
  unreachable();
}

function putText(at: usize, text: usize): usize {
  const units = min(changetype<OBJECT>(text - TOTAL_OVERHEAD).rtSize >> 1, ABORT_TEXT_UNITS);
  return at + String.UTF8.encodeUnsafe(text, units, at, false, String.UTF8.ErrorMode.REPLACE);
}

function putNumber(at: usize, value: u32): usize {
  const last = value < 10 ? at : putNumber(at, value / 10);
  store<u8>(last, 48 + (value % 10));
  return last + 1;
}

export function boutTrace(
  message: string,
  count: i32 = 0,
  a: f64 = 0,
  b: f64 = 0,
  c: f64 = 0,
  d: f64 = 0,
  e: f64 = 0,
): void {
  log(count > 0 ? `${message} ${[a, b, c, d, e].slice(0, count).join(", ")}` : message);
}

export function boutSeed(): f64 {
  randomGet(SCRATCH, 8);
  // Math.random takes the bits of this number, which must not be a NaN: those are all made alike.
  return reinterpret<f64>(load<u64>(SCRATCH) >> 2);
}

export namespace boutCrypto {
  export function getRandomValues(array: Uint8Array): void {
    randomGet(array.dataStart, array.length);
  }
}

// The host's clocks start alike in every match. Up to 104 days are added, so that they can seed a generator.
// With more, the f64 of performance.now would lose nanoseconds.
let clockOffset: u64 = 0;

function nanoseconds(clock: u32): u64 {
  if (clockOffset == 0) {
    randomGet(SCRATCH, 8);
    clockOffset = (load<u64>(SCRATCH) >> 11) + 1;
  }
  clockTimeGet(clock, 0, SCRATCH);
  return load<u64>(SCRATCH) + clockOffset;
}

export namespace boutPerformance {
  export function now(): f64 {
    return f64(nanoseconds(MONOTONIC)) / 1e6;
  }
}

export class BoutDate extends StandardDate {
  static now(): i64 {
    return nanoseconds(REALTIME) / 1_000_000;
  }
}

export { console as boutConsole } from "./bout/abi/console";
