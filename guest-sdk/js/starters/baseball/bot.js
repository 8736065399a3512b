// A baseball bot: keeps the codes that fit every answer so far, and guesses one of them.
// console.log goes to the bot's log, and Math.random repeats for one seed.

/** @type {number[][]} Every code, as its digits. */
let codes = [];
/** @type {number[][]} The codes that the foe's secret can still be. */
let candidates = [];

/** @param {number[][]} choices */
const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];

/** @param {Baseball.Rules} rules */
function onGameStart({ digits }) {
  codes = [[]];
  for (let place = 0; place < digits; place++) {
    const longer = [];
    for (const code of codes) {
      for (let digit = 0; digit <= 9; digit++) {
        if (!code.includes(digit)) longer.push(code.concat(digit));
      }
    }
    codes = longer;
  }
}

/** @returns {Baseball.Code} This round's secret. The larger secret wins a tie. */
function onRoundStart() {
  candidates = codes;
  return pick(codes);
}

/** @returns {Baseball.Code} A guess at the foe's secret. */
function onTurnStart() {
  return pick(candidates);
}

/** @param {Baseball.TurnEnd} turn */
function onTurnEnd({ guess, result: [strikes, balls] }) {
  // Where each digit stands in the guess, or -1.
  const places = Array.from("0123456789", (digit) => guess.indexOf(digit));
  candidates = candidates.filter((code) => {
    let right = 0;
    let shared = 0;
    for (let i = 0; i < code.length; i++) {
      const place = places[code[i]];
      if (place === i) right++;
      if (place >= 0) shared++;
    }
    return right === strikes && shared === strikes + balls;
  });
}
