// filter-low guesses the lowest code that fits every answer so far. Its secrets are uniform.
// Every language's filter-low makes the same choices and draws, so their fuel can be compared.

/** Four bits for each digit, and a bit for each digit that is used. @typedef {{ packed: number, used: number }} Code */

let digits = 0;
/** In ascending order. @type {Code[]} */
let all = [];
/** @type {Code[]} */
let left = [];

/** @param {Code} code */
const written = (code) => code.packed.toString(16).padStart(digits, "0");

/** @param {Baseball.Rules} rules */
function onGameStart(rules) {
  digits = rules.digits;
  all = [{ packed: 0, used: 0 }];
  for (let place = 0; place < digits; place++) {
    const shorter = all;
    all = [];
    for (const { packed, used } of shorter) {
      for (let digit = 0; digit < 10; digit++) {
        if (!(used & (1 << digit))) all.push({ packed: (packed << 4) | digit, used: used | (1 << digit) });
      }
    }
  }
}

function onRoundStart() {
  left = all;
  // The top 32 bits of the draw, as the SDKs' `below` takes them.
  return written(all[Math.floor((Math.floor(Math.random() * 2 ** 32) * all.length) / 2 ** 32)]);
}

function onTurnStart() {
  return written(left[0]);
}

/** @param {Baseball.TurnEnd} turn */
function onTurnEnd({ result: [strikes, balls] }) {
  const { packed, used } = left[0];
  const fitting = [];
  for (const code of left) {
    let shared = 0;
    for (let both = code.used & used; both; both &= both - 1) shared++;
    if (shared !== strikes + balls) continue;
    let placed = digits;
    for (let unlike = code.packed ^ packed; unlike; unlike >>= 4) if (unlike & 15) placed--;
    if (placed === strikes) fitting.push(code);
  }
  left = fitting;
}
