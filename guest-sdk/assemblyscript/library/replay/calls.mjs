// Reads the file that `bout rerun --calls` writes.
//
// By its layout's kind, a value is the bits of a scalar as a BigInt, the bytes of a string, an array of items or parts, or
// a case's `{ position, value }`.

import { readFileSync } from "node:fs";
import { layOut } from "./layout.mjs";

const VERSION = "1";
const ADVICE = "`bout rerun --calls FILE` writes a new one";

/** The match's `types`, `budget`, `params` and `calls`. `game` is what `gameOfBot` gives. */
export function readCalls(file, game) {
  const refuse = (problem) => {
    throw new Error(`${file} ${problem}`);
  };
  const lines = readFileSync(file, "utf8").split(/\r?\n/);
  const [format, version, name = ""] = lines[0].split(" ");
  if (format !== "bout-calls") refuse(`is not a file of calls; ${ADVICE}`);
  if (lines.at(-1) !== "") refuse(`is cut off in line ${lines.length}; ${ADVICE}`);
  if (version !== VERSION) refuse(`has version ${version} of the format, but this SDK reads version ${VERSION}`);
  if (name.toLowerCase() !== game.name.toLowerCase()) {
    refuse(`has the calls of ${name}, but this bot plays ${game.name}`);
  }
  if (game.types && lines.some((line) => line.startsWith("types ") && line !== `types ${game.types}`)) {
    refuse(`is for a version of ${name} with other types than this bot's; ${ADVICE}`);
  }
  const match = { types: null, budget: [0n, 0n], params: new Map(), calls: [] };
  for (const [index, line] of lines.entries()) {
    try {
      readLine(line.split(" ").values(), match);
    } catch {
      refuse(`is damaged in line ${index + 1}; ${ADVICE}`);
    }
  }
  if (match.calls.length === 0) refuse(`ends before the bot's first call; ${ADVICE}`);
  return match;
}

function readLine(words, match) {
  const kind = words.next().value;
  if (kind === "types") {
    const types = Object.entries(JSON.parse(words.next().value));
    match.types = Object.fromEntries(types.map(([name, wit]) => [name, layOut(wit)]));
  } else if (kind === "budget") {
    match.budget = [readInteger(words), readInteger(words)];
  } else if (kind === "param") {
    match.params.set(readBytes(words).toString(), readBytes(words));
  } else if (kind === "start" || kind === "observe") {
    expect(kind === "start" || match.calls.length > 0);
    const call = { kind, step: Number(readInteger(words)), allowance: readInteger(words) };
    if (kind === "start") call.seed = readInteger(words);
    call.value = readValue(kind === "start" ? match.types.setup : match.types.observation, words);
    match.calls.push(call);
  } else {
    return;
  }
  expect(words.next().done);
}

function expect(condition) {
  if (!condition) throw new Error("the line is damaged");
}

function readWord(words, pattern) {
  const word = words.next().value ?? "";
  expect(pattern.test(word));
  return word;
}

const readInteger = (words) => BigInt(readWord(words, /^-?\d+$/));
const readBytes = (words) => Buffer.from(readWord(words, /^x([0-9a-f]{2})*$/).slice(1), "hex");

function readValue(type, words) {
  if (type.kind === "scalar") return readBits(type, words);
  if (type.kind === "string") return readBytes(words);
  if (type.kind === "parts") return type.parts.map((part) => readValue(part, words));
  const number = Number(readWord(words, /^\d+$/));
  if (type.kind === "list") {
    const items = [];
    while (items.length < number) items.push(readValue(type.item, words));
    return items;
  }
  expect(number < type.cases.length);
  return { position: number, value: type.cases[number] && readValue(type.cases[number], words) };
}

function readBits({ wit }, words) {
  if (wit !== "f32" && wit !== "f64") return readInteger(words);
  const number = Number(readWord(words, /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/));
  const bytes = Buffer.alloc(8);
  if (wit === "f32") bytes.writeFloatLE(number);
  else bytes.writeDoubleLE(number);
  return bytes.readBigUInt64LE();
}
