// A game's observations and commands in words.

import { html } from "./dom.js";

/** Characters that are shown of a value until the reader asks for the rest. */
const MAX_AT_A_GLANCE = 120;

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Record<string, unknown>} value */
const isVariant = (value) =>
  typeof value.tag === "string" && Object.keys(value).every((key) => /^(tag|val)$/.test(key));

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) => isObject(value) && !isVariant(value);

/**
 * JSON without its quotes, and with a variant as its tag and its value: `move north`, `x: 1, y: 2`.
 * @param {unknown} value
 * @returns {string}
 */
export function inWords(value, nested = false) {
  if (Array.isArray(value)) return `[${value.map((item) => inWords(item, true)).join(", ")}]`;
  if (!isObject(value)) return value === "" ? '""' : String(value ?? "none");
  if (isVariant(value)) return value.val == null ? String(value.tag) : `${value.tag} ${inWords(value.val, true)}`;
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${inWords(field, true)}`);
  return nested ? `{${fields.join(", ")}}` : fields.join(", ");
}

/** @param {unknown} value */
export function valueElement(value) {
  const words = inWords(value);
  if (words.length <= MAX_AT_A_GLANCE) return html("bdi", {}, [words]);
  const details = html("details", {}, [html("summary", {}, [`${words.slice(0, MAX_AT_A_GLANCE / 2)}…`])]);
  details.addEventListener("toggle", () => details.append(html("bdi", {}, [words])), { once: true });
  return details;
}
