// Real servers on loopback, which stop when the process ends.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { BOUT, ENVIRONMENT, scratchPath } from "./bout.js";

/** @import { Page } from "playwright-core" */

/** A language's first run may have to compile its runtime. */
export const PATIENCE = 240_000;

/**
 * @param {string[]} flags
 * @returns {Promise<string>} its address
 */
async function listen(flags) {
  const options = { cwd: scratchPath(""), env: ENVIRONMENT };
  const server = spawn(BOUT, [...flags, "--json"], { ...options, stdio: ["ignore", "pipe", "inherit"] });
  process.prependListener("exit", () => server.kill("SIGKILL"));
  const [line] = await once(createInterface(server.stdout), "line");
  server.stdout.destroy();
  server.unref();
  return JSON.parse(line).url;
}

/**
 * Serves a new ladder.
 * @param {string} folder
 * @param {string} line flags, which are split at their spaces
 * @param {string[]} more
 */
export const serve = (folder, line, ...more) =>
  listen(["serve", "--data", folder, ...`--listen 0 --per-pair 4 ${line}`.split(" "), ...more]);

/** @param {string[]} flags */
export const play = (...flags) => listen(["play", "--port=0", "--no-open", ...flags]);

/**
 * Waits until a ladder has played all its matches.
 * @param {string} url
 */
export async function settle(url) {
  while ((await (await fetch(`${url}/api/queue`)).json()).matches > 0) await setTimeout(100);
}

/**
 * Collects a page's errors, which include whatever its policy refuses, and any request to another server.
 * @param {Page} page
 */
export function troublesOf(page) {
  /** @type {string[]} */
  const troubles = [];
  page.setDefaultTimeout(PATIENCE);
  // The browser reports a refusal by the server too, which the page shows itself.
  const isRefusal = (/** @type {string} */ text) => /status of 4\d\d/.test(text);
  page.on("console", (it) => it.type() === "error" && !isRefusal(it.text()) && troubles.push(it.text()));
  page.on("pageerror", (error) => troubles.push(String(error)));
  page.on(
    "request",
    (it) => /^(http:..127.0.0.1:|data:|blob:)/.test(it.url()) || troubles.push(`request for ${it.url()}`),
  );
  return troubles;
}
