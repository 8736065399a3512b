// A game for testing pages. It takes any number of seats, and its rules choose a part of every text.

const STRIDES = [1, 2, 3];

/** @typedef {{ steps: number, motto: string }} Rules */

export default class Race {
  /**
   * @param {Rules} rules
   * @param {number} seats
   */
  constructor(rules, seats) {
    this.rules = rules;
    this.step = 0;
    this.distances = Array.from({ length: seats }, () => 0);
  }

  /**
   * @param {number} seat
   * @param {bigint} seed
   */
  setup(seat, seed) {
    return { seed, seat, rules: this.rules };
  }

  toAct() {
    return [...this.distances.keys()];
  }

  /** @param {number} seat */
  observation(seat) {
    return { distance: this.distances[seat], motto: this.rules.motto };
  }

  /** @param {number[]} commands */
  advance(commands) {
    const strides = commands.map((command) => (STRIDES.includes(command) ? command : 0));
    this.distances = this.distances.map((distance, seat) => distance + (strides[seat] ?? 0));
    this.step++;
    return strides.flatMap((stride, seat) => (stride ? [] : [{ seat, why: this.rules.motto }]));
  }

  outcome() {
    return this.step < this.rules.steps ? null : { scores: this.distances, reason: this.rules.motto };
  }

  legal() {
    return STRIDES;
  }

  draw() {
    const { steps, motto } = this.rules;
    const width = 3 * steps + 1;
    const lanes = this.distances.flatMap((distance, seat) => [
      { shape: "rect", x: 0, y: seat + 1.05, width, height: 0.9, r: 0.45, fill: "floor" },
      { shape: "circle", id: `${motto}${seat}`, x: distance + 0.5, y: seat + 1.5, r: 0.4, fill: `seat${seat}` },
    ]);
    const banner = { shape: "text", x: width / 2, y: 0.5, text: motto, size: 0.6 };
    return { width, height: this.distances.length + 1, shapes: [...lanes, banner], caption: motto };
  }
}
