// Builds elements. Text goes in as text nodes only, so nothing in a name or a log is ever read as markup.

/** @typedef {Node | string} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, children = []) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, children = []) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {number} seat */
const seatShape = (seat) =>
  seat < 2 ? `seat-${seat}` : `of-${seat} ${["ring", "square", "triangle"][(seat - 1) % 3]}`;

/**
 * A bot's name, after the shape of its seat if it has one.
 * @param {string} name
 * @param {number} [seat]
 */
export function botName(name, seat) {
  const shape = seat === undefined ? [] : [html("i", { class: `seat ${seatShape(seat)}` })];
  return html("span", {}, [...shape, html("bdi", { class: "name" }, [name])]);
}

/**
 * @param {[Child, Child][]} terms
 */
export function termList(terms) {
  const rows = terms.map(([name, value]) => html("div", {}, [html("dt", {}, [name]), html("dd", {}, [value])]));
  return html("dl", { class: "terms" }, rows);
}

/**
 * A table of bots in a card. Its second column names each row, and the others hold figures.
 * @param {string} label
 * @param {string[]} heads
 * @param {Child[][]} rows
 */
export function scrollingTable(label, heads, rows) {
  const style = (/** @type {number} */ column) => ({ class: ["figure rank", "text"][column] ?? "figure" });
  const head = heads.map((text, column) => html("th", { scope: "col", ...style(column) }, [text]));
  const cell = (/** @type {Child} */ content, /** @type {number} */ column) =>
    column === 1 ? html("th", { scope: "row" }, [content]) : html("td", style(column), [content]);
  const body = rows.map((row) => html("tr", {}, row.map(cell)));
  const table = html("table", { "aria-label": label }, [
    html("thead", {}, [html("tr", {}, head)]),
    html("tbody", {}, body),
  ]);
  return html("div", { class: "card scroll bots", role: "group", "aria-label": label, tabindex: 0 }, [table]);
}

/**
 * Marks an element as the one that is shown now, or takes the mark off.
 * @param {Element} element
 * @param {boolean} current
 */
export function markCurrent(element, current) {
  if (current) element.setAttribute("aria-current", "true");
  else element.removeAttribute("aria-current");
}

export const searchable = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().trim();

export const count = new Intl.NumberFormat("en").format;

/** @param {number} place */
export function ordinal(place) {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${count(place)}${(!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** @param {{ bots: unknown[] }} replay */
export const seatsOf = ({ bots }) => [...bots.keys()];

/** The seats of a built-in game, typed so that they index a pair. */
export const SEATS = /** @type {const} */ ([0, 1]);
