// Compiles the bot in the current folder without optimisation, and with a source map.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const SDK = relative(".", fileURLToPath(new URL("..", import.meta.url)));
const OUTPUT = ".bout/debug/bot.wasm";
const MAP_SECTION = "sourceMappingURL";
/** The same as in bout's recipe. See globals.ts. */
const REPLACEMENTS = {
  abort: "boutAbort",
  trace: "boutTrace",
  seed: "boutSeed",
  console: "boutConsole",
  crypto: "boutCrypto",
  performance: "boutPerformance",
  Date: "BoutDate",
};

/** Its name, its entry file and, for a custom game, the JSON of its types. */
export function gameOfBot() {
  const manifest = existsSync("bout.toml") ? readFileSync("bout.toml", "utf8") : "";
  const name = /^\s*game\s*=\s*["']([^"']+)/m.exec(manifest)?.[1];
  if (!name) throw new Error("there is no bout.toml that names a game here; run this in the bot's folder");
  const typesFile = join(SDK, "replay/types.json");
  const types = existsSync(typesFile) ? readFileSync(typesFile, "utf8").trim() : null;
  return { name, types, entry: `${SDK}/entries/${types ? "game" : name}.ts` };
}

export function compileBot(game) {
  const options = ["--outFile", OUTPUT, "--lib", SDK, "--debug", "--sourceMap"];
  options.push("--stackSize", "1048576", "--exportStart", "_initialize");
  options.push(...Object.entries(REPLACEMENTS).flatMap(([name, own]) => ["--use", `${name}=${own}`]));
  const line = [compiler(), "bot.ts", game.entry, ...options];
  const { status } = spawnSync(process.execPath, line, { stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error("the bot does not compile");
  return new WebAssembly.Module(withSourceMap(readFileSync(OUTPUT), sourceMap()));
}

/** The script of asc: where bout looks for its tools, and then among the bot's own packages. */
function compiler() {
  const { BOUT_TOOLCHAINS, LOCALAPPDATA, XDG_DATA_HOME, PATH = "" } = process.env;
  const elsewhere = { darwin: join(homedir(), "Library/Application Support"), win32: LOCALAPPDATA };
  const data = elsewhere[process.platform] || XDG_DATA_HOME || join(homedir(), ".local/share");
  const tools = BOUT_TOOLCHAINS || join(data, "bout/toolchains");
  // On Windows, what is on PATH is a batch file, and the package is beside it. Elsewhere it is a link to the script.
  const packaged = "node_modules/assemblyscript/bin/asc.js";
  const onPath = PATH.split(delimiter).map((folder) => join(folder, process.platform === "win32" ? packaged : "asc"));
  const found = [join(tools, packaged), ...onPath, packaged].find(existsSync);
  if (!found) throw new Error("cannot find asc; `bout setup assemblyscript` installs it");
  return found;
}

/** It names the real files, so that an editor's breakpoints apply. The standard library's text is only in the map. */
function sourceMap() {
  const map = JSON.parse(readFileSync(`${OUTPUT}.map`, "utf8"));
  const address = (source) => {
    const path = resolve(source.replace(/^~lib\//, () => `${SDK}/`));
    return existsSync(path) ? pathToFileURL(path).href : source;
  };
  return JSON.stringify({ ...map, sourceRoot: "", sources: map.sources.map(address) });
}

/** A module that is made from bytes has no address to find its map from, so the map goes into it. */
function withSourceMap(bytes, map) {
  const url = `data:application/json;base64,${Buffer.from(map).toString("base64")}`;
  // The compiler's own section comes after the code. Under another name, debuggers ignore it.
  bytes.write("_", bytes.lastIndexOf(sized(Buffer.from(MAP_SECTION))) + 1);
  const content = Buffer.concat([MAP_SECTION, url].map((text) => sized(Buffer.from(text))));
  return Buffer.concat([bytes, Buffer.of(0), sized(content)]);
}

/** The bytes, after their number in LEB128. */
function sized(bytes) {
  const prefix = [];
  let rest = bytes.length;
  for (; rest >= 0x80; rest >>>= 7) prefix.push((rest & 0x7f) | 0x80);
  return Buffer.concat([Buffer.of(...prefix, rest), bytes]);
}
