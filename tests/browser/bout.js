// Runs the real binary in a folder that is removed at the end.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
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
 * Plays a league of 100 house bots under numbered names, and gives the path of its report.
 * @param {number} perPair
 */
export function crowdReport(perPair) {
  const kinds = ["rusher", "sniper", "turtle", "trapper", "cadence"];
  const bots = Array.from({ length: 100 }, (_, n) => `--bot=team-${n}=${kinds[n % kinds.length]}`);
  bout(`league --per-pair ${perPair} --out crowd`, ...bots);
  return scratchPath("crowd/report.html");
}
