// A report's addresses. They name bots, and a match by its number within its pairing, since ranks and the league's own
// numbers change when bots are added: #bot=a, #bot=a&bot=b, #bot=a&bot=b&match=3, and &fault=a for a's first fault.

/** @import { Brief } from "./types.js" */
/** @import { Results } from "./match-index.js" */

/**
 * @param {Results} results
 * @param {number[]} bots
 */
export const botsAddress = (results, bots) =>
  `#${new URLSearchParams(bots.map((bot) => ["bot", results.nameOf(bot)]))}`;

/**
 * @param {Results} results
 * @param {Brief} match
 */
export const matchAddress = (results, { bots, own }) => `${botsAddress(results, bots)}&match=${own}`;

/**
 * The page's own links go by rank and number, to keep it small: #bot-1, #pair-1-2, and #match-40-2 for a fault.
 * @param {Results} results
 */
export function renameLinks(results) {
  for (const link of document.querySelectorAll('a[href^="#"]')) {
    const [kind, ...rest] = (link.getAttribute("href") ?? "").split("-");
    const [first = 0, second = 0] = rest.map(Number);
    const match = kind === "#match" ? results.matchNumbered(first) : undefined;
    const fault = new URLSearchParams({ fault: match ? results.nameOf(second) : "" });
    if (match) link.setAttribute("href", `${matchAddress(results, match)}&${fault}`);
    if (kind === "#bot" || kind === "#pair") link.setAttribute("href", botsAddress(results, rest.map(Number)));
  }
}

/**
 * What an address asks for, or why that is not in this report. Nothing for one that only names a section.
 * @param {Results} results
 * @param {string} hash
 * @returns {{ problem: string } | { bots: number[], match?: Brief, fault: string | null } | undefined}
 */
export function readAddress(results, hash) {
  if (/^#(match|pair|bot)-\d/.test(hash))
    return { problem: "This link does not name its bots, so it can't be followed." };
  const query = new URLSearchParams(hash.slice(1));
  const names = query.getAll("bot");
  if (names.length === 0) return undefined;
  const unknown = names.find((name) => !results.names.includes(name));
  if (unknown !== undefined) return { problem: `This league has no bot named ${unknown}.` };
  const bots = [...new Set(names)].map((name) => results.names.indexOf(name) + 1);
  const [number, matches] = [query.get("match"), results.matchesWith(bots)];
  if (bots.length > 1 && matches.length === 0)
    return { problem: `${names.join(" and ")} did not meet in this league.` };
  if (number === null) return { bots, fault: null };
  const match = matches.find((match) => String(match.own) === number && match.bots.length === bots.length);
  return match
    ? { bots, match, fault: query.get("fault") }
    : { problem: `There is no match ${number} of ${names.join(" and ")}.` };
}
