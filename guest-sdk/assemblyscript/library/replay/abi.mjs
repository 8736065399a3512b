// Passes values to and from a bot by the canonical ABI. `bot` is its exports, and each `type` is a layout.

const MAX_FLAT_PARAMETERS = 16;

/** It is valid only until the bot runs again, since its memory may grow. */
export const memoryOf = (bot) => Buffer.from(bot.memory.buffer);

const allocate = (bot, align, size) => bot.cabi_realloc(0, 0, align, size) >>> 0;

/** The core arguments for a value from a file of calls. */
export function toArguments(bot, type, value) {
  if (type.flat.length <= MAX_FLAT_PARAMETERS) {
    return flatten(bot, type, value).map((bits, at) => coreValue(type.flat[at], bits));
  }
  const address = allocate(bot, type.align, type.size);
  store(bot, type, value, address);
  return [address];
}

/** The command that `observe` returned, in the form of bout's JSON. */
export function readAnswer(bot, type, result) {
  if (type.flat.length > 1) return load(memoryOf(bot), type, result >>> 0);
  // A single core value has the same bytes as that value has in memory.
  const bytes = Buffer.alloc(8);
  const write = { i32: "writeInt32LE", i64: "writeBigInt64LE", f32: "writeFloatLE", f64: "writeDoubleLE" };
  bytes[write[type.flat[0]]](result);
  return load(bytes, type, 0);
}

export function store(bot, type, value, address) {
  if (type.kind === "scalar") {
    bytesOf(value).copy(memoryOf(bot), address, 0, type.size);
  } else if (type.kind === "parts") {
    for (const [at, part] of type.parts.entries()) store(bot, part, value[at], address + type.offsets[at]);
  } else if (type.kind === "cases") {
    store(bot, type.tag, BigInt(value.position), address);
    if (type.cases[value.position]) store(bot, type.cases[value.position], value.value, address + type.offset);
  } else {
    const start = storeItems(bot, type, value);
    memoryOf(bot).writeUInt32LE(start, address);
    memoryOf(bot).writeUInt32LE(value.length, address + 4);
  }
}

/** Returns the address of a string's bytes or a list's items. */
function storeItems(bot, { item }, value) {
  const start = allocate(bot, item?.align ?? 1, (item?.size ?? 1) * value.length);
  if (item) for (const [at, each] of value.entries()) store(bot, item, each, start + at * item.size);
  else memoryOf(bot).set(value, start);
  return start;
}

/** The bits of each core value. */
function flatten(bot, type, value) {
  if (type.kind === "scalar") return [BigInt.asUintN(type.size === 8 ? 64 : 32, value)];
  if (type.kind === "parts") return type.parts.flatMap((part, at) => flatten(bot, part, value[at]));
  if (type.kind !== "cases") return [BigInt(storeItems(bot, type, value)), BigInt(value.length)];
  const chosen = type.cases[value.position];
  const used = [BigInt(value.position), ...(chosen ? flatten(bot, chosen, value.value) : [])];
  return type.flat.map((_, at) => used[at] ?? 0n);
}

function bytesOf(bits) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt.asUintN(64, bits));
  return bytes;
}

function coreValue(core, bits) {
  const read = { i32: "readInt32LE", i64: "readBigInt64LE", f32: "readFloatLE", f64: "readDoubleLE" };
  return bytesOf(bits)[read[core]]();
}

function load(memory, type, address) {
  const { kind, wit } = type;
  if (kind === "scalar") return loadScalar(memory, type, address);
  if (kind === "parts") {
    const parts = type.parts.map((part, at) => load(memory, part, address + type.offsets[at]));
    return wit.tuple ? parts : Object.fromEntries(wit.record.map(([name], at) => [name, parts[at]]));
  }
  if (kind === "cases") {
    const position = memory.readUIntLE(address, type.tag.size);
    const val = type.cases[position] && load(memory, type.cases[position], address + type.offset);
    return wit.option ? val : { tag: wit.variant[position][0], val };
  }
  const [start, length] = [memory.readUInt32LE(address), memory.readUInt32LE(address + 4)];
  if (kind === "string") return memory.toString("utf8", start, start + length);
  return Array.from({ length }, (_, at) => load(memory, type.item, start + at * type.item.size));
}

function loadScalar(memory, { wit, size }, address) {
  if (wit === "f32") return memory.readFloatLE(address);
  if (wit === "f64") return memory.readDoubleLE(address);
  if (wit === "u64") return String(memory.readBigUInt64LE(address));
  if (wit === "s64") return String(memory.readBigInt64LE(address));
  if (wit === "s8" || wit === "s16" || wit === "s32") return memory.readIntLE(address, size);
  const number = memory.readUIntLE(address, size);
  if (wit === "bool") return number !== 0;
  if (wit === "char") return String.fromCodePoint(number);
  if (wit.enum) return wit.enum[number];
  return wit.flags ? wit.flags.filter((_, bit) => (number >>> bit) & 1) : number;
}
