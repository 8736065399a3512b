// Seeded random numbers. Every language's SDK draws the same ones from the same seed.

const LOW_64_BITS = 2n ** 64n - 1n;

/** SplitMix64. With `new Rng(setup.seed)`, play differs from match to match but repeats in a replay. */
export class Rng {
  #state;

  /** @param {bigint | number} seed */
  constructor(seed) {
    this.#state = BigInt(seed) & LOW_64_BITS;
  }

  /**
   * The next 64 random bits.
   * @returns {bigint}
   */
  nextU64() {
    let bits = (this.#state + 0x9e3779b97f4a7c15n) & LOW_64_BITS;
    this.#state = bits;
    bits = ((bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n) & LOW_64_BITS;
    bits = ((bits ^ (bits >> 27n)) * 0x94d049bb133111ebn) & LOW_64_BITS;
    return bits ^ (bits >> 31n);
  }

  /**
   * An integer from 0 to `bound - 1`, or 0 if `bound` is 0. It takes one draw.
   * @param {number} bound
   */
  below(bound) {
    if (bound >>> 0 !== bound) {
      throw new RangeError(`the bound ${bound} is out of range; use an integer from 0 to 2 ** 32 - 1`);
    }
    return Number(((this.nextU64() >> 32n) * BigInt(bound)) >> 32n);
  }

  /**
   * True `times` times in `outOf`. It takes one draw.
   * @param {number} times
   * @param {number} outOf
   */
  chance(times, outOf) {
    return this.below(outOf) < times;
  }

  /**
   * A random item of an array or a `CodeSet`. It takes one draw, and throws with no draw if there are no items.
   * @template T
   * @param {{ readonly length: number, at(index: number): T | undefined }} items
   * @returns {T}
   */
  pick(items) {
    const count = items.length;
    if (count === 0) throw new RangeError("cannot pick from an empty list; check that it has items first");
    return /** @type {T} */ (items.at(this.below(count)));
  }

  /**
   * Puts the items in a random order, by the Fisher-Yates method from the last item down.
   * @param {{ readonly length: number, [index: number]: unknown }} items
   */
  shuffle(items) {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
  }
}
