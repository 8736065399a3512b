// Runs the real binary in a folder that is removed at the end.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const RACE = join(CHECKOUT, "tests/browser/games/race");
const TARGET = resolve(CHECKOUT, process.env.CARGO_TARGET_DIR ?? "target");
export const BOUT = resolve(CHECKOUT, process.env.BOUT_BIN ?? join(TARGET, "release/bout"));
export const ENVIRONMENT = { BOUT_CACHE_DIR: join(TARGET, "tmp/compiled"), ...process.env };

const scratch = mkdtempSync(join(tmpdir(), "bout-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} name */
export const scratchPath = (name) => join(scratch, name);

/**
 * Runs a line that is split at its spaces, followed by arguments that are not, and gives what it prints with `--json`.
 * @param {string} line
 * @param {string[]} more
 */
export function bout(line, ...more) {
  const options = { cwd: scratch, env: ENVIRONMENT, maxBuffer: 1 << 28, stdio: /** @type {const} */ ("pipe") };
  return JSON.parse(execFileSync(BOUT, [...line.split(" "), ...more, "--json"], options).toString());
}

/**
 * The flags that enter so many bots under numbered names. The kinds take turns.
 * @param {number} bots
 * @param {string[]} kinds
 */
export const teams = (bots, kinds) =>
  Array.from({ length: bots }, (_, n) => `--bot=team-${n}=${kinds[n % kinds.length]}`);

/**
 * Plays an arena league of house bots, and gives the path of its report.
 * @param {number} bots
 * @param {string} schedule
 */
export function crowdReport(bots, schedule) {
  bout(`league ${schedule} --out crowd`, ...teams(bots, ["rusher", "sniper", "turtle", "trapper", "cadence"]));
  return scratchPath("crowd/report.html");
}

/** Long names that differ only near their end. */
export const similarName = (/** @type {number} */ n) =>
  `computer-science-101-autumn-group-${String(n).padStart(2, "0")}`;
