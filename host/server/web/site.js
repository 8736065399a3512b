// What a script adds to a served page: it keeps the page up to date, and searches its tables.

import { count, html, searchable } from "../../report/web/dom.js";
import { offerCopy } from "../../report/web/page.js";

const main = document.querySelector("main") ?? document.body;

/**
 * The parts of the page with the markup that the server sent for each, which scripts may have changed since.
 * @type {{ markup: string, element: Element }[]}
 */
let shownParts = [];

function startRowSearch() {
  const place = main.querySelector(".row-search:empty");
  if (!place) return;
  const input = html("input", { type: "search", autocomplete: "off", spellcheck: "false" });
  input.addEventListener("input", searchRows);
  place.append(html("label", {}, ["Find a bot ", input]), html("span", { class: "note", role: "status" }));
}

/** Hides the rows whose name does not contain the query, in the tables after the search. */
function searchRows() {
  const [input, status] = [main.querySelector(".row-search input"), main.querySelector(".row-search span")];
  if (!(input instanceof HTMLInputElement) || !status) return;
  const query = searchable(input.value);
  const found = new Set();
  for (const row of main.querySelectorAll(".row-search ~ .scroll tbody tr")) {
    const name = row.querySelector("th")?.textContent ?? "";
    const fits = searchable(name).includes(query);
    if (fits) found.add(name);
    row.toggleAttribute("hidden", !fits);
  }
  status.textContent = query && `${count(found.size)} found`;
}

/** @param {string} text */
function partsOf(text) {
  const parts = new DOMParser().parseFromString(text, "text/html").querySelector("main")?.children ?? [];
  return [...parts].map((element) => ({ markup: element.outerHTML, element }));
}

/**
 * Replaces only the parts that have changed, so that the others keep their state.
 * @param {typeof shownParts} parts
 */
function showParts(parts) {
  const focused = document.activeElement;
  const scrolled = new Map([...main.querySelectorAll(".scroll")].map((box) => [box.ariaLabel, box.scrollLeft]));
  const spare = [...shownParts];
  shownParts = parts.map((part) => {
    const same = spare.findIndex(({ markup }) => markup === part.markup);
    if (same < 0 && part.element.matches(".code")) offerCopy(part.element);
    return (same < 0 ? undefined : spare.splice(same, 1)[0]) ?? part;
  });
  for (const { element } of spare) element.remove();
  shownParts.forEach(({ element }, at) => {
    if (main.children[at] !== element) main.insertBefore(element, main.children[at] ?? null);
  });
  for (const box of main.querySelectorAll(".scroll")) box.scrollLeft = scrolled.get(box.ariaLabel) ?? 0;
  if (focused instanceof HTMLAnchorElement && !focused.isConnected) {
    [...main.querySelectorAll("a")].find(({ href }) => href === focused.href)?.focus({ preventScroll: true });
  }
  startRowSearch();
  searchRows();
}

async function keepFresh() {
  for (;;) {
    const seconds = Number(main.querySelector("[data-refresh]")?.getAttribute("data-refresh"));
    if (!seconds) return;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    // A server that is restarting is asked again later.
    const response = document.hidden ? null : await fetch(location.href).catch(() => null);
    const text = response?.ok ? await response.text().catch(() => "") : "";
    if (text) showParts(partsOf(text));
  }
}

// No script has changed a part yet, apart from the buttons that copy code.
shownParts = [...main.children].map((element) => {
  const sent = /** @type {Element} */ (element.cloneNode(true));
  if (sent.matches(".code")) sent.querySelector("button")?.remove();
  return { markup: sent.outerHTML, element };
});
startRowSearch();
keepFresh();
