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

/**
 * A bot's name, after the shape of its seat if it has one.
 * @param {string} name
 * @param {number} [seat]
 */
export function botName(name, seat) {
  const shape = seat === undefined ? [] : [html("i", { class: `seat seat-${seat}` })];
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
 * Marks an element as the one that is shown now, or takes the mark off.
 * @param {Element} element
 * @param {boolean} current
 */
export function markCurrent(element, current) {
  if (current) element.setAttribute("aria-current", "true");
  else element.removeAttribute("aria-current");
}

export const count = new Intl.NumberFormat("en").format;

/** Seats in order, typed so that they index a pair. */
export const SEATS = /** @type {const} */ ([0, 1]);
