// The way from a cell of the win table, or from a bot, to a replay. The address holds the choice, as #pair-1-2, #bot-3
// or #match-40, so that it can be shared and the Back button works.

import { html, markCurrent } from "./dom.js";
import { readIndex, resultFor } from "./match-index.js";
import { botPanel, packedReplay, pairingPanel } from "./match-lists.js";
import { offerCopy } from "./page.js";
import { botSearch } from "./search.js";
import { openViewer, unpack } from "./viewer.js";

/** @import { Brief, MatchIndex } from "./types.js" */

/**
 * Stands in for the viewer when a match is not in the sample.
 * @param {MatchIndex} index
 * @param {number} number
 */
function commandToOpen(index, number) {
  const block = html("div", { class: "code" }, [html("pre", {}, [html("code", {}, [`${index.command} ${number}`])])]);
  offerCopy(block);
  const words = `Match ${number} is not in this page's sample. In the league's folder, this makes a page of it:`;
  return html("div", { class: "card padded", tabindex: -1 }, [html("p", {}, [words]), block]);
}

/** @param {HTMLElement} root */
export async function browseMatches(root) {
  const results = readIndex(/** @type {MatchIndex} */ (await unpack(root.dataset.index ?? "")));
  const panel = html("div", { class: "pairing" });
  const slot = html("div");
  root.append(panel, slot);
  document.querySelector(".search-place")?.replaceChildren(botSearch(results));
  /** @type {Brief[]} */
  let matches = [];
  /** Counts the matches asked for, so that a slow one can't replace a later one. */
  let turns = 0;

  /**
   * Lists the matches of two bots, or of one.
   * @param {number} bot
   * @param {number} [foe]
   */
  function showPanel(bot, foe) {
    matches = results.matchesWith(foe === undefined ? [bot] : [bot, foe]);
    const parts = foe === undefined ? botPanel(results, matches, bot) : pairingPanel(results, matches, bot, foe);
    panel.replaceChildren(...parts);
    for (const link of document.querySelectorAll(`.wins [aria-current], .wins [href="#pair-${bot}-${foe}"]`)) {
      markCurrent(link, link.getAttribute("href") === `#pair-${bot}-${foe}`);
    }
  }

  /**
   * @param {number} number
   * @param {boolean} asked Whether the reader chose it, and so is to be taken there.
   */
  async function showMatch(number, asked) {
    if (!matches.some((match) => match.number === number)) {
      const [bot, foe] = results.botsIn(number);
      if (bot === undefined) return;
      showPanel(bot, foe);
    }
    for (const link of panel.querySelectorAll("a")) markCurrent(link, link.hash === `#match-${number}`);
    const packed = packedReplay(number);
    const shown = packed ? html("div", { class: "card viewer" }) : commandToOpen(results, number);
    const turn = ++turns;
    const viewer = packed ? await openViewer(shown, unpack(packed)) : null;
    if (turn !== turns) return;
    slot.replaceChildren(shown);
    if (!asked) return;
    panel.scrollIntoView();
    shown.scrollIntoView({ block: "nearest" });
    shown.focus({ preventScroll: true });
    viewer?.autoplay();
  }

  /**
   * @param {number} bot
   * @param {number | undefined} foe
   * @param {boolean} asked
   */
  function showFirstMatch(bot, foe, asked) {
    const held = matches.filter(({ number }) => packedReplay(number));
    const opening = held.find((match) => resultFor(match, bot, foe) === "won") ?? held[0] ?? matches[0];
    if (opening) return showMatch(opening.number, asked);
    turns++;
    return slot.replaceChildren();
  }

  /**
   * @param {string} hash
   * @param {boolean} asked
   */
  async function follow(hash, asked) {
    const [, kind, first, second] = /^#(pair|bot|match)-(\d+)(?:-(\d+))?$/.exec(hash) ?? [];
    const [bot, foe] = [Number(first), Number(second)];
    if (kind === "match") return showMatch(Number(first), asked);
    if (kind === "pair" && bot !== foe && results.matchesWith([bot, foe]).length > 0) {
      showPanel(bot, foe);
      return showFirstMatch(bot, foe, asked);
    }
    if (kind === "bot" && results.profiles?.rows[bot - 1]) {
      showPanel(bot);
      if (asked) panel.scrollIntoView();
      if (asked) panel.querySelector("h3")?.focus({ preventScroll: true });
      return showFirstMatch(bot, undefined, false);
    }
  }

  addEventListener("hashchange", () => follow(location.hash, true));
  // A link to the address already shown changes nothing, and so raises no event.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.hash === location.hash) follow(location.hash, true);
  });
  await follow(location.hash, true);
  // Not whether anything shows yet: a choice made meanwhile may still be loading.
  if (turns > 0) return;
  const bot = results.pairings.reduce((best, rank) => Math.min(best, rank), Infinity);
  if (results.profiles) return follow(`#bot-${bot}`, false);
  const foes = results.matchesWith([bot]).flatMap((match) => match.bots.filter((rank) => rank !== bot));
  await follow(`#pair-${bot}-${foes.reduce((best, rank) => Math.min(best, rank), Infinity)}`, false);
}
