// The globals that a script has beyond the language's own, and the text of values for logs and faults.
// It runs once, when the runtime is built.

/**
 * @param {(line: string) => void} write
 * @param {() => number} random
 * @param {() => number} fuelLeft
 * @param {() => { fuel: number, bank: number }} budget
 */
(write, random, fuelLeft, budget) => {
  // Taken now, since a script may have a Map or a Set of its own.
  // biome-ignore lint/suspicious/noShadowRestrictedNames: they are the same values
  const { Array, ArrayBuffer, DataView, Date, Error, Map, Number, Object, RegExp, Set, String, performance } =
    globalThis;
  const MOST_DEPTH = 3;
  const MOST_ITEMS = 100;
  const MOST_LINE = 65536;
  const MOST_MESSAGE = 1000;
  const PLAIN_KEY = /^[A-Za-z_$][\w$]*$/;
  const quote = JSON.stringify;

  /**
   * @template T
   * @param {Iterable<T>} items
   * @param {number} count
   * @param {(item: T) => string} show
   */
  function list(items, count, show) {
    const shown = [];
    for (const item of items) {
      if (shown.length === MOST_ITEMS) {
        shown.push(`... ${count - MOST_ITEMS} more`);
        break;
      }
      shown.push(show(item));
    }
    return shown.length > 0 ? ` ${shown.join(", ")} ` : "";
  }

  /**
   * @param {any} value
   * @param {object[]} parents
   * @returns {string}
   */
  function describeObject(value, parents) {
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
    if (parents.includes(value)) return "[Circular]";
    const kind = Object.getPrototypeOf(value)?.constructor?.name || "Object";
    if (parents.length === MOST_DEPTH) return `[${kind}]`;

    const path = [...parents, value];
    const show = (/** @type {unknown} */ item) => describe(item, path);
    const label = kind === "Object" || kind === "Array" ? "" : `${kind} `;
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView))) {
      const items = /** @type {unknown[]} */ (value);
      return `${label}[${list(items, items.length, show)}]`;
    }
    if (value instanceof Set) return `${label}{${list(value, value.size, show)}}`;
    if (value instanceof Map) {
      return `${label}{${list(value, value.size, ([key, item]) => `${show(key)} => ${show(item)}`)}}`;
    }
    const keys = Object.keys(value);
    const showProperty = (/** @type {string} */ key) => {
      // Showing a value must not run its getters.
      const property = Object.getOwnPropertyDescriptor(value, key);
      return `${PLAIN_KEY.test(key) ? key : quote(key)}: ${property?.get ? "[Getter]" : show(property?.value)}`;
    };
    return `${label}{${list(keys, keys.length, showProperty)}}`;
  }

  /**
   * @param {unknown} value
   * @param {object[]} parents
   * @returns {string}
   */
  function describe(value, parents = []) {
    switch (typeof value) {
      case "string":
        return quote(value.length > MOST_MESSAGE ? `${value.slice(0, MOST_MESSAGE)}...` : value);
      case "bigint":
        return `${value}n`;
      case "function":
        return `[Function ${value.name || "(anonymous)"}]`;
      case "object":
        return value === null ? "null" : describeObject(value, parents);
      default:
        return Object.is(value, -0) ? "-0" : String(value);
    }
  }

  /**
   * @param {unknown} thrown
   * @param {unknown} stack Where it was thrown, for a value that does not know.
   */
  function explain(thrown, stack) {
    return thrown instanceof Error
      ? `${String(thrown).slice(0, MOST_MESSAGE)}\n${thrown.stack ?? ""}`
      : `uncaught ${describe(thrown).slice(0, MOST_MESSAGE)}\n${stack ?? ""}`;
  }

  /** @param {unknown} value */
  function text(value) {
    if (typeof value === "string") return value;
    return value instanceof Error ? explain(value, "").trimEnd() : describe(value);
  }

  /** @type {Record<string, (value: any) => string>} */
  const PLACEHOLDERS = {
    "%s": text,
    "%d": (value) => describe(typeof value === "bigint" ? value : Number(value)),
    "%i": (value) => describe(Number.parseInt(value, 10)),
    "%f": (value) => describe(Number.parseFloat(value)),
    "%o": describe,
    "%O": describe,
    "%j": quote,
    "%c": () => "",
  };

  /** @param {unknown[]} values */
  function log(...values) {
    const first = values[0];
    if (values.length > 1 && typeof first === "string" && first.includes("%")) {
      values[0] = first.replace(/%[sdifoOjc%]/g, (mark) => {
        if (mark === "%%") return "%";
        return values.length > 1 ? PLACEHOLDERS[mark](values.splice(1, 1)[0]) : mark;
      });
    }
    let line = "";
    for (let i = 0; i < values.length; i++) line += i === 0 ? text(values[i]) : ` ${text(values[i])}`;
    write(line.length > MOST_LINE ? line.slice(0, MOST_LINE) : line);
  }

  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const timers = new Map();
  const timeLog = (label = "default") =>
    log(`${label}: ${(performance.now() - (timers.get(label) ?? 0)).toFixed(3)}ms`);

  const console = {
    log,
    info: log,
    debug: log,
    warn: log,
    error: log,
    dir: (/** @type {unknown} */ value) => log(value),
    table: (/** @type {unknown} */ value) => log(value),
    group: log,
    groupCollapsed: log,
    groupEnd() {},
    clear() {},
    trace: (/** @type {unknown[]} */ ...values) => log("Trace:", ...values, `\n${new Error().stack?.trimEnd()}`),
    assert(/** @type {unknown} */ holds, /** @type {unknown[]} */ ...values) {
      if (!holds) log("Assertion failed:", ...values);
    },
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(`${label}: ${counts.get(label)}`);
    },
    countReset: (label = "default") => void counts.delete(label),
    time: (label = "default") => void timers.set(label, performance.now()),
    timeLog,
    timeEnd: timeLog,
  };

  // All are ordinary properties, so a script may declare the same names for itself.
  const exports = {};
  Object.assign(globalThis, { console, printLog: log, module: { exports }, exports, bout: { fuelLeft, budget } });
  Math.random = random;
  return { describe, explain };
};
