// node snapshot.mjs IN.wasm OUT.wasm STACK_SIZE
// Runs the module's `prepare` and writes a module whose data is the memory that it left, so that no match pays for
// setting up JavaScript's built-ins. The only global, the stack pointer, is back at its first value by then.
import { readFileSync, writeFileSync } from "node:fs";

const SECTION = { custom: 0, export: 7, data: 11, dataCount: 12 };
const RUN_ONCE = ["_initialize", "prepare"];
/** Zeros cost nothing between segments, but each segment has its own cost. */
const LEAST_GAP = 4096;

/** Reads the integers and byte strings of the binary format. */
class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  sized() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

/**
 * A non-negative LEB128 number that reads the same whether it is taken as signed or not.
 * @param {number} value
 * @returns {Buffer}
 */
function number(value) {
  return value < 64 ? Buffer.of(value) : Buffer.concat([Buffer.of((value & 127) | 128), number(value >>> 7)]);
}

const sized = (/** @type {Buffer} */ bytes) => Buffer.concat([number(bytes.length), bytes]);
const vector = (/** @type {Buffer[]} */ items) => Buffer.concat([number(items.length), ...items]);

/** @param {Buffer<ArrayBuffer>} binary */
function preparedMemory(binary) {
  const module = new WebAssembly.Module(binary);
  /** @type {Record<string, Record<string, () => unknown>>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from === "wasi_snapshot_preview1") throw new Error(`the runtime imports ${name}; answer it in src/libc.c`);
    imports[from] ??= {};
    imports[from][name] = () => {
      throw new Error(`prepare called ${from} ${name}, whose answer the snapshot would freeze`);
    };
  }
  // performance.now() counts from the virtual clock's zero.
  imports["wasi:clocks/monotonic-clock@0.2.0"].now = () => 0n;

  const { exports } = new WebAssembly.Instance(module, imports);
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const size = memory.buffer.byteLength;
  for (const name of RUN_ONCE) /** @type {() => void} */ (exports[name])();
  if (memory.buffer.byteLength !== size) throw new Error("prepare grew the memory; raise its initial size in build");
  return Buffer.from(memory.buffer);
}

/**
 * @param {Buffer} memory
 * @param {number} from
 */
function dataSegments(memory, from) {
  const segments = [];
  for (let start = from; start < memory.length; start++) {
    if (memory[start] === 0) continue;
    let end = start + 1;
    for (let at = end; at < memory.length && at - end < LEAST_GAP; at++) {
      if (memory[at] !== 0) end = at + 1;
    }
    // Active in memory 0, at (i32.const start).
    const offset = Buffer.concat([Buffer.of(0, 0x41), number(start), Buffer.of(0x0b)]);
    segments.push(Buffer.concat([offset, sized(memory.subarray(start, end))]));
    start = end;
  }
  return segments;
}

/** @param {Buffer} section */
function lastingExports(section) {
  const reader = new Reader(section);
  const kept = [];
  for (let left = reader.number(); left > 0; left--) {
    const start = reader.at;
    const name = reader.sized().toString();
    reader.number(); // its kind
    reader.number(); // its index
    if (!RUN_ONCE.includes(name)) kept.push(section.subarray(start, reader.at));
  }
  return vector(kept);
}

/**
 * Of the name section only the functions' names, since the segments that it also names are gone.
 * @param {Buffer} section
 */
function functionNames(section) {
  const reader = new Reader(section);
  const title = reader.sized();
  while (title.toString() === "name" && !reader.done) {
    const id = reader.number();
    const names = reader.sized();
    if (id === 1) return Buffer.concat([sized(title), Buffer.of(id), sized(names)]);
  }
  return null;
}

const [input, output, stackSize] = process.argv.slice(2);
const binary = readFileSync(input);
// The stack comes first in memory, and what is left on it is dead.
const segments = dataSegments(preparedMemory(binary), Number(stackSize));

/** @type {Record<number, (section: Buffer) => Buffer | null>} */
const REWRITES = {
  [SECTION.custom]: functionNames,
  [SECTION.export]: lastingExports,
  [SECTION.data]: () => vector(segments),
  [SECTION.dataCount]: () => number(segments.length),
};

/** @type {Buffer[]} */
const parts = [binary.subarray(0, 8)];
for (const reader = new Reader(binary.subarray(8)); !reader.done; ) {
  const id = reader.number();
  const section = reader.sized();
  const rewritten = id in REWRITES ? REWRITES[id](section) : section;
  if (rewritten) parts.push(Buffer.of(id), sized(rewritten));
}
writeFileSync(output, Buffer.concat(parts));
