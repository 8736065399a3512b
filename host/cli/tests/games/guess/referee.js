export default class Guess {
  constructor({ spread }, seats) {
    Object.assign(this, { hidden: spread * Math.random(), scores: Array(seats).fill(0), step: 0 });
  }

  setup(_seat, seed) {
    return seed;
  }

  toAct() {
    return [...this.scores.keys()];
  }

  observation() {
    return this.step;
  }

  advance(commands) {
    const errors = commands.map((guess) => Math.abs((guess ?? 1) - this.hidden));
    this.scores = this.scores.map((score, seat) => score - Math.round(1000 * Math.min(errors[seat], 1)));
    this.step += 1;
    return errors.flatMap((error, seat) => (error > 1 ? [{ seat, why: "far off" }] : []));
  }

  outcome() {
    return this.step < 4 ? null : { scores: this.scores, reason: "four guesses" };
  }

  legal() {
    return [0, 0.05, 0.1];
  }
}
