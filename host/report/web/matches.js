// The way from a cell of the win table to a replay. The address holds the choice, as #pair-1-2 or #match-40, so that
// it can be shared and the Back button works.

import { botName, count, html, markCurrent } from "./dom.js";
import { offerCopy } from "./page.js";
import { openViewer, unpack } from "./viewer.js";

/** @import { MatchIndex } from "./types.js" */
/** @typedef {{ number: number, winner: number | null, reason: string, faulted: boolean }} Brief */

const MATCHES_AT_ONCE = 500;

/** @param {number} number */
const packedReplay = (number) => document.getElementById(`replay-${number}`)?.dataset.packed;

/**
 * The matches of two bots, by rank. A winner is 0 for `bot` and 1 for `foe`.
 * @param {MatchIndex} index
 * @param {number} bot
 * @param {number} foe
 */
function matchesOf(index, bot, foe) {
  const figures = index.pairings[`${Math.min(bot, foe)}-${Math.max(bot, foe)}`] ?? [];
  /** @type {Brief[]} */
  const matches = [];
  for (let at = 0, number = 0; at < figures.length; at += 2) {
    number += figures[at] ?? 0;
    const result = index.results[figures[at + 1] ?? 0];
    if (!result) continue;
    const winner = result.winner === null || bot < foe ? result.winner : 1 - result.winner;
    matches.push({ ...result, number, winner });
  }
  return matches;
}

/**
 * @param {MatchIndex} index
 * @param {number} number
 */
function pairingOf(index, number) {
  for (const key of Object.keys(index.pairings)) {
    const [bot = 0, foe = 0] = key.split("-").map(Number);
    if (matchesOf(index, bot, foe).some((match) => match.number === number)) return { bot, foe };
  }
  return null;
}

/**
 * Every match of a pairing as a tile, made only when the reader asks, and some at a time.
 * @param {Brief[]} matches
 * @param {string} name
 */
function allMatches(matches, name) {
  const tiles = html("div", { class: "picks all" });
  const more = html("button", { type: "button" }, ["Show more"]);
  const addTiles = () => {
    const shown = tiles.childElementCount;
    for (const { number, winner, reason } of matches.slice(shown, shown + MATCHES_AT_ONCE)) {
      const [word, heat] = winner === null ? ["drawn", ""] : winner === 0 ? ["won", "w2"] : ["lost", "l2"];
      const label = `${packedReplay(number) ? "▶\ufe0e " : ""}${number} ${word}`;
      tiles.append(html("a", { href: `#match-${number}`, class: heat, title: reason }, [label]));
    }
    more.hidden = tiles.childElementCount === matches.length;
  };
  more.addEventListener("click", addTiles);
  const summary = html("summary", {}, [`Every match of the pairing (${count(matches.length)})`]);
  const note = html("p", { class: "note" }, ["As ", botName(name), " saw them. Those with ▶\ufe0e are in this page."]);
  const details = html("details", {}, [summary, note, tiles, more]);
  details.addEventListener("toggle", addTiles, { once: true });
  return details;
}

/**
 * @param {[string, string]} names
 * @param {Brief[]} matches
 */
function pairingPanel(names, matches) {
  const total = (/** @type {number | null} */ winner) => count(matches.filter((m) => m.winner === winner).length);
  const record = html("span", { class: "note" }, [` ${total(0)} won, ${total(null)} drawn, ${total(1)} lost`]);
  const picks = matches
    .filter(({ number }) => packedReplay(number))
    .map(({ number, winner, reason, faulted }) =>
      html("a", { href: `#match-${number}` }, [
        html("span", { class: "quiet" }, [`#${number} `]),
        ...(winner === null ? ["drawn"] : [html("bdi", {}, [names[winner] ?? ""]), " won"]),
        html("span", { class: "quiet" }, [` ${reason}${faulted ? ", with a fault" : ""}`]),
      ]),
    );
  return [
    html("h3", {}, [html("span", {}, [botName(names[0]), " against ", botName(names[1])]), record]),
    html("div", { class: "picks" }, picks),
    allMatches(matches, names[0]),
  ];
}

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
  const index = /** @type {MatchIndex} */ (await unpack(root.dataset.index ?? ""));
  const panel = html("div", { class: "pairing" });
  const slot = html("div");
  root.append(panel, slot);
  /** @type {Brief[]} */
  let matches = [];

  /** @param {{ bot: number, foe: number }} pairing */
  function showPairing({ bot, foe }) {
    matches = matchesOf(index, bot, foe);
    panel.replaceChildren(...pairingPanel([index.names[bot - 1] ?? "", index.names[foe - 1] ?? ""], matches));
    for (const link of document.querySelectorAll(`.wins [aria-current], .wins [href="#pair-${bot}-${foe}"]`)) {
      markCurrent(link, link.getAttribute("href") === `#pair-${bot}-${foe}`);
    }
  }

  /**
   * @param {number} number
   * @param {boolean} asked Whether the reader chose it, and so is to be taken there.
   */
  async function showMatch(number, asked) {
    const pairing = matches.some((match) => match.number === number) ? null : pairingOf(index, number);
    if (pairing) showPairing(pairing);
    if (!matches.some((match) => match.number === number)) return;
    for (const link of panel.querySelectorAll("a")) markCurrent(link, link.hash === `#match-${number}`);
    const packed = packedReplay(number);
    const shown = packed ? html("div", { class: "card viewer" }) : commandToOpen(index, number);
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

  /** Counts the matches asked for, so that a slow one can't replace a later one. */
  let turns = 0;

  /**
   * @param {string} hash
   * @param {boolean} asked
   */
  function follow(hash, asked) {
    const [, kind, first, second] = /^#(pair|match)-(\d+)(?:-(\d+))?$/.exec(hash) ?? [];
    if (kind === "match") return showMatch(Number(first), asked);
    const pairing = { bot: Number(first), foe: Number(second) };
    if (matchesOf(index, pairing.bot, pairing.foe).length === 0) return;
    showPairing(pairing);
    const held = matches.filter(({ number }) => packedReplay(number));
    const opening = held.find(({ winner }) => winner === 0) ?? held[0] ?? matches[0];
    return opening && showMatch(opening.number, asked);
  }

  addEventListener("hashchange", () => follow(location.hash, true));
  // A link to the address already shown changes nothing, and so raises no event.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.hash === location.hash) follow(location.hash, true);
  });
  await follow(location.hash, true);
  // Not whether anything shows yet: a choice made meanwhile may still be loading.
  if (turns > 0) return;
  const opening = "1-2" in index.pairings ? "1-2" : Object.keys(index.pairings)[0];
  await follow(`#pair-${opening}`, false);
}
