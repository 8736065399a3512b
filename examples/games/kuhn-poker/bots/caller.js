// Never bets, and never folds. The weakest house bot.

export function observe({ actions }) {
  return actions.includes("bet") ? "call" : "check";
}
