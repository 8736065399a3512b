// The rules of the game. One instance referees one match, and its values have the types in game.wit.
// After a change, run `bout game check` on this folder.

const STONES_PER_ROW = 7;

export default class Referee {
  // Throwing here refuses the rules, with that message.
  constructor(rules, seats) {
    if (rules.stones < 1 || rules.maxTake < 1) throw new Error("stones and max_take must be at least 1");
    this.rules = rules;
    this.seats = seats;
    // Math.random is seeded, so a match can be played again.
    this.stones = rules.stones - Math.floor(Math.random() * (Math.floor(rules.stones / 2) + 1));
    // For each stone that is gone, the seat that took it.
    this.takenBy = [];
    this.turn = 0;
  }

  get left() {
    return this.stones - this.takenBy.length;
  }

  // What a bot is told when it starts or restarts. `seed` is that bot's own.
  setup(seat, seed) {
    return { seed, seat, rules: this.rules };
  }

  // The seats that are asked in this step, all at once.
  toAct() {
    return [this.turn];
  }

  // What an asked seat sees. Leave out whatever it must not know.
  observation(_seat) {
    return { left: this.left };
  }

  // Plays one step, and returns its violations. `commands` has an item for every seat: null if that seat was not
  // asked, faulted or has forfeited. The match must go on whatever a bot answers.
  advance(commands) {
    const seat = this.turn;
    const command = commands[seat];
    const legal = this.legal(seat);
    const allowed = legal.includes(command);
    this.takenBy.push(...Array(allowed ? command : 1).fill(seat));
    this.turn = (seat + 1) % this.seats;
    if (allowed || command === null) return [];
    return [{ seat, why: `asked for ${command} stones, but may take 1 to ${legal.length}` }];
  }

  // null while the match goes on. Scores are integers, one for each seat, and higher is better.
  outcome() {
    if (this.left > 0) return null;
    const winner = this.takenBy.at(-1);
    const scores = Array.from({ length: this.seats }, (_, seat) => (seat === winner ? 1 : 0));
    return { scores, reason: "last stone" };
  }

  // Optional. The commands that cause no violation now. It gives the game its `random` house bot.
  legal(_seat) {
    return Array.from({ length: Math.min(this.rules.maxTake, this.left) }, (_, index) => index + 1);
  }

  // Optional. The position as this seat may see it, or all of it for null.
  draw(seat) {
    const width = STONES_PER_ROW + 1;
    const height = Math.ceil(this.stones / STONES_PER_ROW) + 1;
    const shapes = [{ shape: "rect", x: 0, y: 0, width, height, r: 0.3, fill: "floor" }];
    for (let stone = 0; stone < this.stones; stone++) {
      const x = 1 + (stone % STONES_PER_ROW);
      const y = 1 + Math.floor(stone / STONES_PER_ROW);
      // A shape with an id changes smoothly between steps.
      const circle = { shape: "circle", id: `stone${stone}`, x, y, r: 0.4, fill: "wall" };
      const take = stone - this.takenBy.length + 1;
      if (take < 1) {
        shapes.push({ ...circle, r: 0.2, fill: `seat${this.takenBy[stone]}` });
      } else if (seat === this.turn && take <= this.rules.maxTake) {
        // A human player answers by clicking a shape that has a command.
        shapes.push({ ...circle, fill: "paper", stroke: `seat${seat}`, strokeWidth: 0.06, command: take });
        shapes.push({ shape: "text", x, y, text: `${take}`, size: 0.4, fill: "ink", command: take });
      } else {
        shapes.push(circle);
      }
    }
    return { width, height, shapes, caption: `${this.left} of ${this.stones} stones left` };
  }
}
