// filter-low guesses the lowest code that fits every answer so far. Its secrets are uniform.
// Every language's filter-low makes the same choices and draws, so their fuel can be compared.

/** Every code, in ascending order. @type {string[]} */
let all = [];
/** @type {string[]} */
let left = [];

/** @param {Baseball.Rules} rules */
function onGameStart({ digits }) {
  all = [""];
  for (let place = 0; place < digits; place++) {
    all = all.flatMap((head) => [..."0123456789"].filter((digit) => !head.includes(digit)).map((digit) => head + digit));
  }
}

function onRoundStart() {
  left = all;
  // The top 32 bits of the draw, as the SDKs' `below` takes them.
  return all[Math.floor((Math.floor(Math.random() * 2 ** 32) * all.length) / 2 ** 32)];
}

function onTurnStart() {
  return left[0];
}

/** @param {Baseball.TurnEnd} turn */
function onTurnEnd({ guess, result: [strikes, balls] }) {
  left = left.filter((code) => {
    let placed = 0;
    let shared = 0;
    for (let place = 0; place < code.length; place++) {
      if (code[place] === guess[place]) placed++;
      else if (code.includes(guess[place])) shared++;
    }
    return placed === strikes && shared === balls;
  });
}
