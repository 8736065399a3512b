// Reads the values in a file of calls, which `bout rerun --calls` writes.

/**
 * A WIT type, as the file's `types` line describes it.
 * @typedef {string | {
 *   record?: [string, Type][], variant?: [string, Type | null][], enum?: string[], flags?: string[],
 *   option?: Type, list?: Type, tuple?: Type[],
 * }} Type
 */

/** @param {string} word `x`, and then UTF-8 in hexadecimal. */
export function readText(word) {
  return decodeURIComponent(word.slice(1).replace(/../g, "%$&"));
}

/**
 * A value in the form in which a bot receives it.
 * @param {Type} type
 * @param {() => string} next Gives the next word.
 * @returns {unknown}
 */
export function readValue(type, next) {
  const part = (/** @type {Type | null | undefined} */ of) => (of ? readValue(of, next) : null);
  if (typeof type === "string") {
    if (type === "string") return readText(next());
    if (type === "char") return String.fromCodePoint(Number(next()));
    if (type === "bool") return next() === "1";
    return type === "u64" || type === "s64" ? BigInt(next()) : Number(next());
  }
  if (type.record) return Object.fromEntries(type.record.map(([name, of]) => [camelCase(name), part(of)]));
  if (type.tuple) return type.tuple.map(part);
  const number = Number(next());
  if (type.enum) return type.enum[number];
  if (type.flags) return type.flags.filter((_, bit) => (number >>> bit) & 1);
  if (type.list) return Array.from({ length: number }, () => part(type.list));
  if (type.variant) return { tag: type.variant[number]?.[0], val: part(type.variant[number]?.[1]) };
  return number ? part(type.option) : null;
}

/** @param {string} name */
function camelCase(name) {
  return name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}
