const deeper = (depth) => deeper(depth + 1) + 1;

export default class Unruly {
  constructor({ trick }) {
    if (trick === "refuse") throw new Error("no such rules");
    Object.assign(this, { trick, step: 0, scores: [0, 0] });
  }

  does(trick) {
    return this.trick === trick && this.step >= 2;
  }

  setup(_seat, seed) {
    return { seed };
  }

  toAct() {
    if (this.does("nobody")) return [];
    if (this.does("twice")) return [0, 0];
    return [this.does("stranger") ? 2 : this.step % 2];
  }

  observation() {
    return {
      total: this.does("wrong-type") ? "many" : this.scores[0] + this.scores[1] + Math.floor(Math.random() * 100),
      weight: this.does("nan") ? Number.NaN : 0.5,
      text: this.does("huge-text") ? "x".repeat(2_000_000) : this.does("not-unicode") ? "\ud800" : "",
      cells: this.does("huge-list") ? new Array(600_000).fill(0) : [],
    };
  }

  advance(commands) {
    if (this.does("crash")) {
      console.log("about to crash");
      throw new Error("out of luck");
    }
    while (this.does("loop"));
    if (this.does("recurse")) deeper(0);
    for (const hoard = []; this.does("hoard"); ) hoard.push(new Uint8Array(1 << 20));
    const blamed = this.does("blame-stranger") ? [{ seat: 9, why: "absent" }] : [];
    this.scores[this.step % 2] += commands[this.step % 2] ?? 0;
    this.step += 1;
    return blamed;
  }

  outcome() {
    if (this.step < 6 || this.does("endless") || this.does("nobody")) return null;
    const scores = this.does("few-scores") ? [1] : this.does("huge-score") ? [2n ** 60n, 0] : this.scores;
    return { scores, reason: this.does("forfeit") ? "forfeit" : this.does("long-reason") ? "y".repeat(500) : "done" };
  }

  legal() {
    if (this.does("legal-changes")) this.scores[0] += 1;
    return this.does("legal-empty") ? [] : [1, 2, 3];
  }

  draw() {
    if (this.does("draw-changes")) this.scores[0] += 1;
    if (this.does("draw-takes-random")) Math.random();
    if (this.does("draw-crashes")) throw new Error("no ink");
    while (this.does("draw-loops"));
    return { width: 1, height: 1, shapes: [], caption: `${this.scores}` };
  }
}
