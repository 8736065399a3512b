// Finds bots by name or by rank.

import { count, html, scrollingTable, searchable } from "./dom.js";
import { botLink } from "./match-lists.js";

/** @import { Results } from "./match-index.js" */

const FOUND_AT_ONCE = 20;

/**
 * The ranks of the bots that a query finds. A bot of that very name is first. "#40" finds that rank and all below it.
 * @param {string[]} names
 * @param {string} query
 */
function findBots(names, query) {
  if (query === "") return [];
  const ranksWhere = (/** @type {(name: string, at: number) => boolean} */ fits) =>
    names.flatMap((name, at) => (fits(name, at) ? [at + 1] : []));
  const exact = ranksWhere((name) => name === query);
  const rank = /^#\d[\d,]*$/.test(query) ? Number(query.replace(/\D/g, "")) : Infinity;
  return [...new Set([...exact, ...ranksWhere((name, at) => at + 1 >= rank || name.includes(query))])];
}

/** @param {Results} results */
export function botSearch(results) {
  const names = results.names.map(searchable);
  const { labels, listed, rows } = results.profiles;
  const input = html("input", {
    type: "search",
    placeholder: "Name, or #rank",
    autocomplete: "off",
    spellcheck: "false",
  });
  const status = html("span", { class: "note", role: "status" });
  const list = html("div");
  const more = html("button", { type: "button", hidden: "" }, ["Show more"]);
  /** @type {number[]} */
  let found = [];
  let shown = 0;

  /** @param {number} most */
  function showFound(most) {
    shown = Math.min(most, found.length);
    const row = (/** @type {number} */ bot) => [
      count(bot),
      botLink(results, bot),
      ...(rows[bot - 1] ?? []).slice(0, listed),
    ];
    const heads = ["Rank", "Bot", ...labels.slice(0, listed)];
    list.replaceChildren(shown > 0 ? scrollingTable("Bots found", heads, found.slice(0, shown).map(row)) : "");
    more.hidden = shown === found.length;
  }

  input.addEventListener("input", () => {
    const query = searchable(input.value);
    found = findBots(names, query);
    status.textContent =
      query && `${found.length ? count(found.length) : "No"} bot${found.length === 1 ? "" : "s"} found`;
    showFound(FOUND_AT_ONCE);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) list.querySelector("a")?.click();
  });
  more.addEventListener("click", () => showFound(4 * shown));
  return html("div", { class: "search" }, [
    html("p", {}, [html("label", {}, ["Find a bot ", input]), status]),
    list,
    more,
  ]);
}
