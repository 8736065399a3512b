export default class Nim {
  // Math.random is seeded from the match's board seed. Throwing here refuses the rules, with that message.
  constructor(rules, seats) { Object.assign(this, { rules, seats, left: rules.stones, turn: 0 }); }

  // What a bot is told when it starts or restarts. `seed` is that bot's own.
  setup(seat, seed) { return { seed, seat, rules: this.rules }; }

  // The seats that are asked in this step, all at once.
  toAct() { return [this.turn]; }

  observation(seat) { return { left: this.left }; }

  // `commands` has an item for every seat: null if it was not asked, faulted or has forfeited.
  // It may return violations, which are counted and shown to the bot's author.
  advance(commands) {
    const seat = this.turn, allowed = this.legal(seat).includes(commands[seat]);
    this.left -= allowed ? commands[seat] : 1;
    if (this.left > 0) this.turn = (seat + 1) % this.seats;
    return allowed ? [] : [{ seat, why: "take 1 to 3 of the stones that are left" }];
  }

  // null while the match goes on. Scores are integers, one for each seat, and higher is better.
  outcome() {
    if (this.left > 0) return null;
    return { scores: Array.from({ length: this.seats }, (_, seat) => +(seat === this.turn)), reason: "last stone" };
  }

  // Optional. It gives the game a `random` house bot, action masks, and buttons for a human player.
  legal(seat) { return [1, 2, 3].filter((n) => n <= this.left); }

  // Optional. The position as this seat may see it, or all of it for null.
  draw(seat) {
    const shapes = Array.from({ length: this.left }, (_, i) => ({ id: `s${i}`, shape: "circle", x: i + 0.5, y: 0.5, r: 0.4 }));
    return { width: this.rules.stones, height: 1, shapes, caption: `${this.left} left` };
  }
}
