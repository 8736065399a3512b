// A bot's fuel and its limits.

import * as host from "./host.js";

export { fuelLeft } from "./host.js";

/**
 * A bot's fuel limits.
 * @typedef {object} Budget
 * @property {number} fuel The fuel granted for each `observe`.
 * @property {number} bank The most unused fuel that is saved.
 */

/**
 * This bot's limits, so that it can pace itself.
 * @returns {Budget}
 */
export function budget() {
  const limits = host.budget();
  return { fuel: limits[0], bank: limits[1] };
}
