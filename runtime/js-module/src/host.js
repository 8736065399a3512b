// Takes the place of the SDK's bout/host.js in the runtime.
// @ts-expect-error: only the runtime has this module.
import native from "bout:native";

/** @type {() => number} */
export const fuelLeft = native.fuelLeft;

/** @type {(key: string) => string | undefined} */
export const param = native.param;

/** @returns {[number, number]} */
export function budget() {
  const { fuel, bank } = native.budget();
  return [fuel, bank];
}

const { log } = console;

/** @param {string} shape */
export function draw(shape) {
  log(`bout:draw ${shape}`);
}
