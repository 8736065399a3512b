const ORDERS = ["pass", ["tag", -300], ["play", "hearts"], ["aim", 0.5], ["aim", null]];

export default class Fixed {
  constructor(_rules, seats) {
    Object.assign(this, { step: 0, scores: Array(seats).fill(0) });
  }

  setup(seat) {
    return { seat };
  }

  toAct() {
    return [...this.scores.keys()];
  }

  observation() {
    const extremes = { big: 2n ** 64n - 1n, small: -(2n ** 63n), letter: "🎲", pair: [-128, -1e300] };
    return { step: this.step, yes: true, ...extremes, powers: ["fly", "swim"], order: ORDERS[this.step] };
  }

  advance(commands) {
    this.scores = this.scores.map((score, seat) => score + (commands[seat] ?? 0));
    this.step += 1;
  }

  outcome() {
    return this.step < ORDERS.length ? null : { scores: this.scores, reason: "all shown" };
  }

  legal() {
    return [1, 2];
  }
}
