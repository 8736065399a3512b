// What any bot may ask of the host.

import { hostBudget, hostFuelLeft, hostLog } from "./abi/imports";

export class Limits {
  constructor(
    /** Granted for each `observe`. */
    readonly fuel: u64,
    /** The most unspent fuel that is saved. */
    readonly bank: u64,
  ) {}
}

/** This bot's limits, so that it can pace itself. */
export function budget(): Limits {
  const limits = memory.data(16, 8);
  hostBudget(limits);
  return new Limits(load<u64>(limits), load<u64>(limits, 8));
}

/** Fuel that the current call may still burn, savings included. */
export function fuelLeft(): u64 {
  return hostFuelLeft();
}

/** The host takes a longer line as a crash. */
export const MAX_LINE_BYTES: usize = 64 * 1024;

/** Adds a line to this bot's log, as `console.log` does. It costs fuel by length. A line over 64 KiB becomes several. */
export function log(line: string): void {
  const utf8 = String.UTF8.encode(line, false, String.UTF8.ErrorMode.REPLACE);
  let start = changetype<usize>(utf8);
  const end = start + utf8.byteLength;
  while (end - start > MAX_LINE_BYTES) {
    let cut = start + MAX_LINE_BYTES;
    while ((load<u8>(cut) & 0xc0) == 0x80) cut--;
    hostLog(start, cut - start);
    start = cut;
  }
  hostLog(start, end - start);
}
