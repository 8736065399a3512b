// What a module script has beyond the globals of runtime/js/src/prelude.js, and how its imports are found.
// It runs once, when the runtime is built.

/**
 * @param {<T>(value: T) => T} structuredClone
 * @param {(text: string) => Uint8Array} encode
 * @param {(bytes: Uint8Array) => string} decode
 * @param {(key: string) => string | undefined} param
 * @param {() => string[]} paths
 */
(structuredClone, encode, decode, param, paths) => {
  const LIBRARY = "bout:/";
  /** @type {any} */
  const globals = globalThis;
  const { fuelLeft, budget } = globals.bout;
  for (const classicOnly of ["bout", "module", "exports", "printLog"]) delete globals[classicOnly];

  class TextEncoder {
    encoding = "utf-8";

    encode(text = "") {
      return encode(text);
    }
  }

  class TextDecoder {
    encoding = "utf-8";

    constructor(label = "utf-8") {
      if (!/^utf-?8$/i.test(label)) throw new RangeError(`TextDecoder supports only utf-8, not ${label}`);
    }

    /** @param {ArrayBuffer | ArrayBufferView} input */
    decode(input = new ArrayBuffer(0)) {
      const bytes = ArrayBuffer.isView(input)
        ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
        : new Uint8Array(input);
      return decode(bytes).replace(/^\uFEFF/, "");
    }
  }

  Object.assign(globals, { structuredClone, TextEncoder, TextDecoder });

  /**
   * @param {string} importer
   * @param {string} name
   */
  function join(importer, name) {
    const parts = importer.split("/").slice(0, -1);
    for (const part of name.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== "." && part !== "") parts.push(part);
    }
    return parts.join("/");
  }

  /**
   * The module that an import names.
   * @param {string} importer
   * @param {string} name
   */
  function resolve(importer, name) {
    if (importer === "bout" || importer.startsWith(LIBRARY)) return name.startsWith(".") ? join(importer, name) : name;
    const place = `${importer} imports "${name}"`;
    if (!name.startsWith(".")) {
      throw new ReferenceError(
        `${place}, but a bot can import only "bout" and its own files, such as "./${name.replace(/.*[:/]/, "")}.js". ` +
          "There are no Node.js modules. A TypeScript bot can use npm packages, because its build bundles them",
      );
    }
    const path = join(importer, name);
    const files = paths();
    const found = [path, `${path}.js`, `${path}.mjs`, `${path}/index.js`].find((file) => files.includes(file));
    if (found === undefined) throw new ReferenceError(`${place}, but the bot has no such file`);
    return found;
  }

  return { resolve, host: { fuelLeft, budget, param } };
};
