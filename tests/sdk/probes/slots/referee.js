// Shows each case of the observation twice, which takes more than one block of the host's random numbers.

const CASES = [["single", -0.1], ["double", 1e-300], ["whole", -(2n ** 62n)], ["byte", -5], ["text", "é"], "nothing"];

export default class Slots {
  step = 0;

  setup() {
    return ["single", 1.5];
  }

  toAct() {
    return [0, 1];
  }

  observation() {
    return CASES[this.step % CASES.length];
  }

  advance() {
    this.step += 1;
  }

  outcome() {
    return this.step < 2 * CASES.length ? null : { scores: [0, 0], reason: "all shown" };
  }
}
