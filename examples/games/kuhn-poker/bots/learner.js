// Estimates how the foe plays each card, and exploits that. It wins the most from weak foes, but loses to equilibrium.

const CARDS = ["jack", "queen", "king"];

// For the actions so far, the two that may follow. Any other sequence ends the hand.
const CHOICES = {
  "": ["check", "bet"],
  "check ": ["check", "bet"],
  "bet ": ["fold", "call"],
  "check bet ": ["fold", "call"],
};

// For each of the foe's cards, how often it has made each sequence by its last action. All start equally likely.
const counts = { jack: {}, queen: {}, king: {} };
const PRIOR = 0.5;

let learnedUpTo = 0;

export function observe({ hand, card, actions, previous }) {
  if (previous && hand > learnedUpTo) learn(previous);
  learnedUpTo = hand;

  const past = actions.map((action) => `${action} `).join("");
  const [passive, active] = CHOICES[past];
  const moves = foeMoves(actions, actions.length % 2 === 0);
  let gain = 0;
  for (const foeCard of CARDS) {
    if (foeCard === card) continue;
    const value = (action) => expectedChips(past, action, card, foeCard, true);
    gain += likelihood(moves, foeCard) * (value(active) - value(passive));
  }
  return gain > 0 ? active : passive;
}

// A card that was not shown is counted as each card that it could be, by how well that explains the foe's actions.
function learn({ wasFirst, card, foeCard, actions }) {
  const moves = foeMoves(actions, wasFirst);
  const candidates = foeCard ? [foeCard] : CARDS.filter((other) => other !== card);
  const weights = candidates.map((candidate) => likelihood(moves, candidate));
  const total = weights.reduce((sum, weight) => sum + weight);
  candidates.forEach((candidate, index) => {
    for (const { past, action } of moves) {
      counts[candidate][past + action] = countOf(candidate, past, action) + weights[index] / total;
    }
  });
}

// The foe's actions, each with the actions before it.
function foeMoves(actions, amFirst) {
  const moves = [];
  let past = "";
  actions.forEach((action, index) => {
    if (index % 2 === (amFirst ? 1 : 0)) moves.push({ past, action });
    past += `${action} `;
  });
  return moves;
}

function countOf(foeCard, past, action) {
  return counts[foeCard][past + action] ?? PRIOR;
}

function chanceOf(foeCard, past, action) {
  const choices = CHOICES[past];
  return countOf(foeCard, past, action) / (countOf(foeCard, past, choices[0]) + countOf(foeCard, past, choices[1]));
}

function likelihood(moves, foeCard) {
  return moves.reduce((product, { past, action }) => product * chanceOf(foeCard, past, action), 1);
}

// The chips that this bot expects to win after an action, which is its own or the foe's.
function expectedChips(past, action, card, foeCard, isMine) {
  if (action === "fold") return isMine ? -1 : 1;
  const now = `${past}${action} `;
  const choices = CHOICES[now];
  if (!choices) return (action === "call" ? 2 : 1) * Math.sign(CARDS.indexOf(card) - CARDS.indexOf(foeCard));
  // To keep the estimate simple, it plans to answer a later bet with a call unless it has the jack.
  if (!isMine) return expectedChips(now, card === "jack" ? "fold" : "call", card, foeCard, true);
  return choices.reduce(
    (sum, next) => sum + chanceOf(foeCard, now, next) * expectedChips(now, next, card, foeCard, false),
    0,
  );
}
