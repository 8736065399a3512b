// The panels that list matches: those of two bots, and those of one bot with its figures and its foes.

import { botsAddress, matchAddress } from "./addresses.js";
import { botName, count, html, ordinal, scrollingTable, termList } from "./dom.js";
import { recordOf, resultFor } from "./match-index.js";

/** @import { Brief } from "./types.js" */
/** @import { Results } from "./match-index.js" */

const MATCHES_AT_ONCE = 500;
/** At a table, two bots can share hundreds of the sample's matches. The list of every match has the others. */
const MAX_PICKS = 12;
const HEATS = { won: "w2", drawn: "", lost: "l2" };

/** @param {number} number */
export const packedReplay = (number) => document.getElementById(`replay-${number}`)?.dataset.packed;

/**
 * A bot's name, as a link to the view of it.
 * @param {Results} results
 * @param {number} bot
 */
export function botLink(results, bot) {
  return html("a", { href: botsAddress(results, [bot]) }, [botName(results.nameOf(bot))]);
}

/**
 * A bot's result in a word: won or lost of two seats, its place among more, and its score alone.
 * @param {Brief} match
 * @param {number} bot
 */
function resultWord(match, bot) {
  const at = match.bots.indexOf(bot);
  if (match.bots.length > 1) return match.bots.length > 2 ? ordinal(match.places[at] ?? 0) : resultFor(match, bot);
  const score = match.scores[at];
  return score == null ? "" : `score ${count(score)}`;
}

/**
 * Every match as a tile, made only when the reader asks, and some at a time.
 * @param {Results} results
 * @param {Brief[]} matches
 * @param {number} bot
 * @param {number} [foe]
 */
function allMatches(results, matches, bot, foe) {
  const tiles = html("div", { class: results.seats === 1 ? "picks all scores" : "picks all" });
  const more = html("button", { type: "button" }, ["Show more"]);
  const addTiles = () => {
    const shown = tiles.childElementCount;
    for (const match of matches.slice(shown, shown + MATCHES_AT_ONCE)) {
      const { number, bots, scores, reason } = match;
      const label = `${packedReplay(number) ? "▶\ufe0e " : ""}${number} ${resultWord(match, bot)}`;
      const table = bots.map((it, at) => `${results.nameOf(it)}${scores[at] == null ? "" : ` ${count(scores[at])}`}`);
      const heat = bots.length > 1 ? HEATS[resultFor(match, bot, foe)] : "";
      tiles.append(
        html("a", { href: matchAddress(results, match), class: heat, title: `${table.join(", ")}: ${reason}` }, [
          label,
        ]),
      );
    }
    more.hidden = tiles.childElementCount === matches.length;
  };
  more.addEventListener("click", addTiles);
  const whose = foe === undefined ? "this bot" : results.seats > 2 ? "the two" : "the pairing";
  const summary = html("summary", {}, [`Every match of ${whose} (${count(matches.length)})`]);
  const name = botName(results.nameOf(bot));
  const note = html("p", { class: "note" }, ["As ", name, " saw them. Those with ▶\ufe0e are in this page."]);
  const details = html("details", {}, [summary, note, tiles, more]);
  details.addEventListener("toggle", addTiles, { once: true });
  return details;
}

/**
 * The first matches whose replays are in the page.
 * @param {Results} results
 * @param {Brief[]} matches
 * @param {(match: Brief) => (Node | string)[]} describe
 */
function heldMatches(results, matches, describe) {
  const picks = matches
    .filter(({ number }) => packedReplay(number))
    .slice(0, MAX_PICKS)
    .map((match) =>
      html("a", { href: matchAddress(results, match) }, [
        html("span", { class: "quiet" }, [`#${match.number} `]),
        ...describe(match),
        html("span", { class: "quiet" }, [
          " (",
          html("bdi", {}, [match.reason]),
          `${match.faulted ? ", with a fault" : ""}${match.final ? ", in the finals" : ""})`,
        ]),
      ]),
    );
  return html("div", { class: "picks" }, picks);
}

/** @param {Results} results */
const recordWords = ({ seats }) => (seats > 2 ? ["above", "level", "below"] : ["won", "drawn", "lost"]);

/**
 * @param {Results} results
 * @param {Brief[]} matches
 * @param {number} bot
 * @param {number} foe
 */
export function pairingPanel(results, matches, bot, foe) {
  const words = recordWords(results);
  const totals = Object.values(recordOf(matches, bot, foe)).map((total, at) => `${count(total)} ${words[at]}`);
  const names = html("span", {}, [botLink(results, bot), " against ", botLink(results, foe)]);
  const picks = heldMatches(results, matches, (match) => {
    const result = resultFor(match, bot, foe);
    if (result === "drawn") return [words[1] ?? ""];
    return [html("bdi", {}, [results.nameOf(result === "won" ? bot : foe)]), ` ${words[0]}`];
  });
  const heading = html("h3", {}, [names, html("span", { class: "note" }, [` ${totals.join(", ")}`])]);
  return [heading, picks, allMatches(results, matches, bot, foe)];
}

/**
 * A row for each bot that `bot` met, the best first.
 * @param {Results} results
 * @param {Brief[]} matches
 * @param {number} bot
 */
function foeTable(results, matches, bot) {
  /** @type {Map<number, Brief[]>} */
  const byFoe = new Map();
  for (const match of matches) {
    for (const foe of match.bots) if (!byFoe.get(foe)?.push(match)) byFoe.set(foe, [match]);
  }
  byFoe.delete(bot);
  const rows = [...byFoe]
    .sort(([a], [b]) => a - b)
    .map(([foe, met]) => {
      const record = recordOf(met, bot, foe);
      const share = (record.won + record.drawn / 2) / met.length;
      // The steps of the win table's heat map.
      const step = Math.round(Math.abs(share - 0.5) * 8);
      const heat = `heat ${share > 0.5 ? "w" : "l"}${step}`;
      const link = html("a", { href: botsAddress(results, [bot, foe]), class: heat }, [`${Math.round(100 * share)}%`]);
      return [count(foe), botLink(results, foe), link, ...Object.values(record).map((total) => count(total))];
    });
  const heads = recordWords(results).map((word) => word.replace(/^./, (letter) => letter.toUpperCase()));
  return scrollingTable("Foes", ["Rank", "Foe", "Points", ...heads], rows);
}

/**
 * @param {Results} results
 * @param {Brief[]} matches
 * @param {number} bot
 */
export function botPanel(results, matches, bot) {
  const { labels, rows } = results.profiles;
  const figures = labels.flatMap((label, at) => {
    const value = rows[bot - 1]?.[at];
    const shown = label === "SHA-256" ? html("code", {}, [value ?? ""]) : value;
    return value ? [/** @type {[string, string | Node]} */ ([label, shown])] : [];
  });
  const rank = bot > results.ranked ? "replaced" : `${ordinal(bot)} of ${count(results.ranked)}`;
  const terms = termList(figures);
  terms.classList.add("card");
  return [
    html("h3", { tabindex: -1 }, [botName(results.nameOf(bot)), html("span", { class: "note" }, [` ${rank}`])]),
    terms,
    ...(results.seats > 1 && matches.length > 0 ? [foeTable(results, matches, bot)] : []),
    heldMatches(results, matches, (match) => [resultWord(match, bot)]),
    allMatches(results, matches, bot),
  ];
}
