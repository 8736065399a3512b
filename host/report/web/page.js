// What a script adds to any page: a button that copies code, and arrow keys in the win table.

import { html } from "./dom.js";

/** @param {Element} block */
export function offerCopy(block) {
  const code = block.querySelector("code");
  if (!code) return;
  const button = html("button", { type: "button", "aria-live": "polite" }, ["Copy"]);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // A page on plain HTTP may not write to the clipboard.
      getSelection()?.selectAllChildren(code);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => button.replaceChildren("Copy"));
  block.append(button);
}

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Makes a table of links one stop for Tab, with arrow keys inside, and names the cell under the pointer.
 * @param {HTMLTableElement} table
 */
function steerWinTable(table) {
  /** @type {HTMLAnchorElement | undefined} */
  let stop;

  /** @param {Event} event */
  const cellOf = ({ target }) => {
    const cell = target instanceof HTMLAnchorElement ? target.closest("td") : null;
    const row = cell?.closest("tr");
    return cell && row ? { link: /** @type {HTMLAnchorElement} */ (target), row, column: cell.cellIndex } : null;
  };
  table.addEventListener("focusin", (event) => {
    const cell = cellOf(event);
    if (!cell) return;
    for (const link of stop ? [stop] : table.querySelectorAll("a")) link.tabIndex = -1;
    stop = cell.link;
    stop.tabIndex = 0;
  });
  table.addEventListener("mouseover", (event) => {
    const cell = cellOf(event);
    if (!cell) return;
    const [bot, foe] = [cell.row.cells[0], table.rows[0]?.cells[cell.column]].map((head) => head?.querySelector("bdi"));
    cell.link.title = `${bot?.textContent} against ${foe?.textContent}`;
  });
  table.addEventListener("keydown", (event) => {
    const [cell, arrow] = [cellOf(event), ARROWS[event.key]];
    if (!cell || !arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    for (let distance = 1; ; distance++) {
      const next = table.rows[cell.row.rowIndex + arrow[0] * distance]?.cells[cell.column + arrow[1] * distance];
      if (next?.tagName !== "TD") return;
      const link = next.querySelector("a");
      if (link) return link.focus();
    }
  });
}

for (const block of document.querySelectorAll(".code")) offerCopy(block);
for (const table of document.querySelectorAll(".wins table")) steerWinTable(/** @type {HTMLTableElement} */ (table));
