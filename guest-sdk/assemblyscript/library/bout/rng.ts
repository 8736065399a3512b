// The random source that every SDK shares.

/** SplitMix64. It draws the same numbers in every SDK. Seed it with the setup's seed. */
export class Rng {
  constructor(private state: u64) {}

  nextU64(): u64 {
    this.state += 0x9e3779b97f4a7c15;
    let z = this.state;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /** A number from 0 to `bound - 1`, or 0 if `bound` is 0, with one draw. */
  below(bound: i32): i32 {
    if (bound < 0) throw new RangeError("Rng: below needs a bound of 0 or more");
    return i32(((this.nextU64() >> 32) * u64(bound)) >> 32);
  }

  /** True `times` in `outOf`, with one draw. */
  chance(times: i32, outOf: i32): bool {
    return this.below(outOf) < times;
  }

  /** One of the items, with one draw. There must be one. */
  pick<T>(items: T[]): T {
    if (items.length == 0) throw new RangeError("Rng: pick needs at least one item");
    return items[this.below(items.length)];
  }

  /** Puts the items in random order: Fisher-Yates, from the last down. */
  shuffle<T>(items: T[]): void {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
  }
}
