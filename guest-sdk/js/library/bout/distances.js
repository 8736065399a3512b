// Breadth-first search on a bitboard, where a few operations on one BigInt advance every cell at once.
// The cell (x, y) is bit `y * (size + 1) + x`. The spare column keeps a shift from joining one row to the next.

/** @import { Cell } from "./cells.js" */

import { distance } from "./cells.js";

/**
 * The number of steps from one cell to every other. `Grid.distances` makes it.
 * It searches only as far as the cells that it is asked about, and remembers what it has found.
 */
export class Distances {
  #size;
  #open;
  #origin;
  /** Ring n has the cells that are exactly n steps away. */
  #rings;
  #unreached;

  /**
   * @param {number} size
   * @param {bigint} open
   * @param {Cell} origin
   */
  constructor(size, open, origin) {
    this.#size = size;
    this.#open = open;
    this.#origin = { x: origin.x, y: origin.y };
    const bit = this.#openBit(origin);
    this.#rings = [bit];
    this.#unreached = open ^ bit;
  }

  /**
   * The number of steps to `cell`, or null if it is a wall or no path leads there.
   * @param {Cell} cell
   */
  to(cell) {
    const bit = this.#openBit(cell);
    if (!bit || (this.#unreached & bit && !this.#searchUntil(bit))) return null;
    // A detour adds an even number of steps, and most cells need none.
    let steps = distance(this.#origin, cell);
    while (!(this.#rings[steps] & bit)) steps += 2;
    return steps;
  }

  /** @param {Cell} cell */
  #openBit({ x, y }) {
    const size = this.#size;
    return x >= 0 && x < size && y >= 0 && y < size ? this.#open & (1n << BigInt(y * (size + 1) + x)) : 0n;
  }

  /** @param {bigint} bit */
  #searchUntil(bit) {
    const rings = this.#rings;
    const stride = BigInt(this.#size + 1);
    let ring = rings[rings.length - 1];
    let unreached = this.#unreached;
    while (ring && !(ring & bit)) {
      ring = ((ring << 1n) | (ring >> 1n) | (ring << stride) | (ring >> stride)) & unreached;
      unreached ^= ring;
      rings.push(ring);
    }
    this.#unreached = unreached;
    return ring !== 0n;
  }
}
