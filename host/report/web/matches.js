// The way from a cell of the win table, or from a bot, to a replay. The address holds the choice, so that it can be
// shared and the Back button works.

import { botsAddress, matchAddress, readAddress, renameLinks } from "./addresses.js";
import { html, markCurrent } from "./dom.js";
import { readIndex, resultFor } from "./match-index.js";
import { botPanel, packedReplay, pairingPanel } from "./match-lists.js";
import { offerCopy } from "./page.js";
import { botSearch } from "./search.js";
import { openViewer, unpack } from "./viewer.js";

/** @import { Brief, MatchIndex } from "./types.js" */
/** @import { Results } from "./match-index.js" */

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

/**
 * Marks the cells of the win table whose bots have a replay in the page, unless all have.
 * @param {Results} results
 */
function markWatchableCells(results) {
  const held = [...document.querySelectorAll("[data-packed]")].flatMap(({ id }) => {
    const bots = results.matchNumbered(Number(id.replace("replay-", "")))?.bots ?? [];
    return bots.flatMap((bot) => bots.map((foe) => botsAddress(results, [bot, foe])));
  });
  const addresses = new Set(held);
  const cells = [...document.querySelectorAll(".wins td a")];
  const watchable = cells.filter((link) => addresses.has(link.getAttribute("href") ?? ""));
  if (watchable.length === cells.length) return;
  for (const link of watchable) link.classList.add("held");
  document
    .querySelector(".key")
    ?.append(html("span", {}, [html("i", { class: "held" }), " Has a replay in this page"]));
}

/** @param {HTMLElement} root */
export async function browseMatches(root) {
  const results = readIndex(/** @type {MatchIndex} */ (await unpack(root.dataset.index ?? "")));
  const panel = html("div", { class: "pairing" });
  const slot = html("div");
  root.append(panel, slot);
  renameLinks(results);
  markWatchableCells(results);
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
    const address = botsAddress(results, [bot, foe ?? bot]);
    for (const link of document.querySelectorAll(`.wins [aria-current], .wins [href="${address}"]`)) {
      markCurrent(link, link.getAttribute("href") === address);
    }
  }

  /**
   * @param {Brief} match
   * @param {boolean} asked Whether the reader chose it, and so is to be taken there.
   * @param {string | null} [fault] The bot whose first fault is to be shown.
   */
  async function showMatch(match, asked, fault) {
    const { number } = match;
    if (!matches.some((listed) => listed.number === number)) {
      const [bot = 0, foe] = match.bots.toSorted((a, b) => a - b);
      showPanel(bot, foe);
    }
    for (const link of panel.querySelectorAll("a")) markCurrent(link, link.hash === matchAddress(results, match));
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
    if (fault) viewer?.seekFault(viewer.names.indexOf(fault));
    else viewer?.autoplay();
  }

  /**
   * @param {number} bot
   * @param {number | undefined} foe
   * @param {boolean} asked
   */
  function showFirstMatch(bot, foe, asked) {
    const held = matches.filter(({ number }) => packedReplay(number));
    const opening = held.find((match) => resultFor(match, bot, foe) === "won") ?? held[0] ?? matches[0];
    if (opening) return showMatch(opening, asked);
    turns++;
    return slot.replaceChildren();
  }

  /**
   * @param {string} hash
   * @param {boolean} asked
   */
  async function follow(hash, asked) {
    const wanted = readAddress(results, hash);
    if (!wanted) return;
    if ("problem" in wanted) {
      turns++;
      matches = [];
      slot.replaceChildren();
      panel.replaceChildren(html("p", { class: "card padded fail", role: "alert" }, [wanted.problem]));
      return panel.scrollIntoView();
    }
    if (wanted.match) return showMatch(wanted.match, asked, wanted.fault);
    const [bot = 0, foe] = wanted.bots;
    showPanel(bot, foe);
    if (foe !== undefined) return showFirstMatch(bot, foe, asked);
    if (asked) panel.scrollIntoView();
    if (asked) panel.querySelector("h3")?.focus({ preventScroll: true });
    return showFirstMatch(bot, undefined, false);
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
  if (!document.querySelector(".wins")) return follow(botsAddress(results, [bot === Infinity ? 1 : bot]), false);
  const foes = results.matchesWith([bot]).flatMap((match) => match.bots.filter((rank) => rank !== bot));
  await follow(botsAddress(results, [bot, foes.reduce((best, rank) => Math.min(best, rank), Infinity)]), false);
}
