// All contact with the host. In a match, the runtime replaces this file with its own; this one answers in unit tests.

import { drawn, FUEL_PER_READING, meter, params } from "./testing/mock.js";

/**
 * The fuel that the current call may still use, including the bank.
 * @returns {number}
 */
export function fuelLeft() {
  const reading = meter.left;
  meter.left = Math.max(0, reading - FUEL_PER_READING);
  return reading;
}

/** @returns {[fuel: number, bank: number]} */
export function budget() {
  return [meter.fuel, meter.bank];
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
export function param(key) {
  return params.get(key);
}

/** @param {string} shape Its JSON. */
export function draw(shape) {
  drawn.push(JSON.parse(shape));
}
