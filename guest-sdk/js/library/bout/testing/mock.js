// The mock host that a bot has in tests.

/** Nothing is metered in a test, so each `fuelLeft()` uses this much. A search that checks its fuel still ends. */
export const FUEL_PER_READING = 10_000;

/**
 * The text that `param` finds for each key.
 * @type {Map<string, string>}
 */
export const params = new Map();

/**
 * The shapes that `draw` was given.
 * @type {object[]}
 */
export const drawn = [];

/** The limits, and the fuel that is left. */
export const meter = { fuel: 0, bank: 0, left: 0 };

/** Sets the limits and fills the bank, as before a match's first `observe`. The defaults are the engine's. */
export function grant({ fuel = 20_000_000, bank = 100_000_000 } = {}) {
  Object.assign(meter, { fuel, bank, left: fuel + bank });
}

grant();
