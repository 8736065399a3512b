// Shows every seat the same values. The test compares the answers in the replay.

/** The value of example.json. */
const EXAMPLE = {
  yes: true,
  integers: { a: 255, b: -128, c: 65535, d: -32768, e: 2 ** 32 - 1, f: -(2 ** 31), g: 2n ** 64n - 1n, h: -(2n ** 63n) },
  single: 0.5,
  double: -1e300,
  letter: "한",
  text: 'a "quote", a \\, a\nline, {{game}} and 🎲',
  suit: "red-hearts",
  action: ["lean", -2],
  actions: [
    "pass",
    ["move-to", { x: -1, y: 2 }],
    ["say", ""],
    ["bid", 2n ** 53n + 1n],
    ["play", ["clubs", "type"]],
    ["from", 7],
    ["from", null],
  ],
  maybeNumber: 0,
  maybePoint: null,
  maybeText: "some",
  holes: [-1n, null],
  bits: [true, false, true],
  words: ["one", ""],
  grid: [[1, 2], [], [3]],
  paths: [[], [{ x: 3, y: -4 }]],
  triple: [1, "two", 3],
  pairs: [["type", 5n]],
  powers: ["fly", "static"],
  lamps: ["l0", "l9"],
  keywords: { type: 1, from: "here", class: false, default: 2, match: 3, func: 4 },
};

const EMPTY = { text: "", actions: [], holes: [], bits: [], words: [], grid: [], paths: [], pairs: [], powers: [] };

/** What each step changes in the example. */
const CHANGES = [
  {},
  ...EXAMPLE.actions.map((action) => ({ action })),
  { ...EMPTY, yes: false, maybeNumber: null, maybePoint: { x: -32768, y: 32767 }, maybeText: null },
  // More than an SDK's first block of memory holds.
  { text: "é\0🎲".repeat(1500), words: Array.from({ length: 300 }, (_, index) => `word ${index}`), letter: "🎲" },
  // An echo bot answers this letter with the setup's greeting, which must have outlasted the other steps.
  { letter: "?" },
  {},
];

export default class Wide {
  constructor(rules, seats) {
    this.rules = rules;
    this.seats = Array.from({ length: seats }, (_, seat) => seat);
    this.step = 0;
  }

  setup(seat, seed) {
    return { seed, seat, rules: this.rules, greeting: "grüß dich" };
  }

  toAct() {
    return this.seats;
  }

  observation() {
    return { ...EXAMPLE, ...CHANGES[this.step] };
  }

  advance() {
    this.step += 1;
  }

  outcome() {
    return this.step < this.rules.steps ? null : { scores: this.seats.map(() => 0), reason: "all shown" };
  }

  // `bout new` writes this into a starter.
  legal() {
    return [EXAMPLE];
  }
}
