// Questions about a league's matches, answered from its index. A bot is known by its rank, from 1.

/** @import { Brief, MatchIndex } from "./types.js" */

/** @param {number[]} gaps */
function runningTotals(gaps) {
  let last = 0;
  return gaps.map((gap) => {
    last += gap;
    return last;
  });
}

/** @param {MatchIndex} index */
export function readIndex(index) {
  const { seats, pairings, sizes, gaps } = index;
  const numbers = runningTotals(gaps);
  const ownNumbers = runningTotals(index.own_gaps);
  /** Where each pairing's matches begin. */
  const starts = [0];
  for (const size of sizes) starts.push((starts.at(-1) ?? 0) + size);

  /** @param {number} pairing */
  const botsOf = (pairing) => pairings.slice(pairing * seats, (pairing + 1) * seats);

  /**
   * @param {number[]} bots
   * @param {number} match A position in the index.
   * @returns {Brief}
   */
  function brief(bots, match) {
    const [number, ending] = [numbers[match] ?? 0, index.endings[match] ?? 0];
    return {
      number,
      own: ownNumbers[match] ?? 0,
      bots,
      places: bots.map((_, at) => Number.parseInt(index.places[match * seats + at] ?? "", 36)),
      scores: index.scores?.slice(match * seats, (match + 1) * seats) ?? [],
      reason: index.reasons[ending >> 1] ?? "other",
      faulted: ending % 2 === 1,
      final: number >= (index.first_final ?? Infinity),
    };
  }

  /**
   * The matches that all these bots were in.
   * @param {number[]} wanted
   */
  function matchesWith(wanted) {
    const [first = 0] = wanted;
    /** @type {Brief[]} */
    const matches = [];
    for (let at = pairings.indexOf(first); at >= 0; at = pairings.indexOf(first, at + 1)) {
      const pairing = Math.floor(at / seats);
      const bots = botsOf(pairing);
      if (!wanted.every((bot) => bots.includes(bot))) continue;
      for (let match = starts[pairing] ?? 0; match < (starts[pairing + 1] ?? 0); match++) {
        matches.push(brief(bots, match));
      }
    }
    return matches;
  }

  /**
   * A match by its number in the league. None if it was not played.
   * @param {number} number
   */
  function matchNumbered(number) {
    const match = numbers.indexOf(number);
    return match < 0 ? undefined : brief(botsOf(starts.findLastIndex((start) => start <= match)), match);
  }
  return { ...index, matchesWith, matchNumbered, nameOf: (/** @type {number} */ bot) => index.names[bot - 1] ?? "" };
}

/** @typedef {ReturnType<typeof readIndex>} Results */

/**
 * How a match went for `bot`: against `foe`, or without one against the whole table.
 * @param {Brief} match
 * @param {number} bot
 * @param {number} [foe]
 */
export function resultFor({ bots, places }, bot, foe) {
  const own = places[bots.indexOf(bot)] ?? 0;
  const rivals = places.filter((_, at) => (foe === undefined ? bots[at] !== bot : bots[at] === foe));
  const best = Math.min(...rivals);
  return own < best ? "won" : own === best ? "drawn" : "lost";
}

/**
 * @param {Brief[]} matches
 * @param {number} bot
 * @param {number} [foe]
 */
export function recordOf(matches, bot, foe) {
  const record = { won: 0, drawn: 0, lost: 0 };
  for (const match of matches) record[resultFor(match, bot, foe)]++;
  return record;
}
