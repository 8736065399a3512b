// Drives a real ladder on loopback: a team uploads a script, and watches its match.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import axe from "axe-core";
import { BOUT, bout, CHECKOUT, ENVIRONMENT, scratchPath } from "./bout.js";
import { launch, PHONE } from "./browser.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

/**
 * Serves a new ladder until the tests end, and gives its address.
 * @param {string} folder
 * @param {string} line flags, which are split at their spaces
 * @param {string[]} more
 * @returns {Promise<string>}
 */
async function serve(folder, line, ...more) {
  const flags = ["--data", scratchPath(folder), ...`--listen 0 --per-pair 4 --json ${line}`.split(" "), ...more];
  const server = spawn(BOUT, ["serve", ...flags], { env: ENVIRONMENT, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  after(async () => {
    server.kill();
    await once(server, "exit");
  });
  return JSON.parse((await once(createInterface(server.stdout), "line"))[0]).url;
}

const url = await serve("ladder", "--bot rusher --bot turtle");
const FOUR_BOTS = "--bot dodger --bot wanderer --bot a=wanderer --bot b=wanderer";
const cycles = await serve("cycles", `${FOUR_BOTS} --pairings 2 --game`, join(CHECKOUT, "examples/games/light-cycles"));

/**
 * Collects a page's errors, which include whatever its policy refuses.
 * @param {Page} page
 */
function troublesOf(page) {
  /** @type {string[]} */
  const troubles = [];
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(String(error)));
  return troubles;
}

/**
 * @param {Page} page
 * @param {string} ladder its address
 */
async function settle(page, ladder) {
  while ((await (await fetch(`${ladder}/api/queue`)).json()).matches > 0) await page.waitForTimeout(100);
}

const TEAM = "<i>otters</i>";
const { token } = bout("token add --data ladder", TEAM);
const SCRIPT = `export default function bot() { console.log("only for us"); return { cmd: "wait" }; }`;

/**
 * @param {Page} page
 * @param {string} typed the token
 * @param {string} source
 */
async function upload(page, typed, source) {
  await page.goto(`${url}/enter`);
  await page.getByLabel("token").fill(typed);
  await page
    .getByLabel("script")
    .setInputFiles({ name: "idler.js", mimeType: "text/plain", buffer: Buffer.from(source) });
  await page.getByRole("button", { name: "Enter" }).click({ timeout: 240_000 });
}

test("a team uploads a script, watches its match and reads its own log", async () => {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const troubles = troublesOf(page);

  await upload(page, token, SCRIPT);
  await page.getByText("Fuel per call, median").waitFor();
  await settle(page, url);
  await page.getByRole("link", { name: `${TEAM}@1` }).click();
  await page.getByRole("row", { name: "rusher" }).getByRole("link", { name: "watch" }).click();
  await page.getByRole("link", { name: "Match 0" }).click();

  const replay = await (await fetch(`${url}/api/seasons/1/matches/3/1/0`)).json();
  const slider = page.getByRole("slider");
  await slider.press("End");
  assert.equal(await slider.inputValue(), String(replay.ticks.length));
  assert.equal(await page.getByText("only for us").count(), 0);

  await page.getByLabel("token").fill(token);
  await page.getByRole("button", { name: "Show our log" }).click();
  await page.getByText("only for us").first().waitFor();
  assert.deepEqual(troubles, []);
});

test("a visitor reads a custom game's rules, and watches a match of four seats", async () => {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const troubles = troublesOf(page);
  await settle(page, cycles);
  await page.goto(cycles);
  await page.getByRole("link", { name: "Light cycles" }).click();
  await page.getByRole("cell", { name: "Takes any free cell." }).waitFor();

  await page.goto(`${cycles}/seasons/1/entries/1`);
  await page.getByRole("link", { name: "Table 1" }).click();
  await page.getByRole("link", { name: "Match 0" }).click();
  const replay = await (await fetch(`${cycles}/api/seasons/1/tables/1-2-3-4/0`)).json();
  const slider = page.getByRole("slider");
  await slider.press("End");
  assert.equal(await slider.inputValue(), String(replay.steps.length));
  assert.deepEqual(troubles, []);
});

test("the form says what is wrong with a token or a script", async () => {
  const page = await browser.newPage();
  await upload(page, "bout_wrong", SCRIPT);
  await page.getByText("does not know that token").waitFor();
  await upload(page, token, "export default function (");
  await page.getByText("idler is refused").waitFor();
});

test("every page fits a phone, and is accessible", async () => {
  const page = await browser.newPage(PHONE);
  const paths = ["", "enter", "queue", "seasons", "seasons/1/wins", "seasons/1/entries/1", "seasons/1/matches/1/2"];
  const ofTables = ["", "/game", "/entries/1", "/matches/1/2", "/tables/1-2-3-4"].map(
    (it) => `${cycles}/seasons/1${it}`,
  );
  for (const path of [...paths.map((it) => `${url}/${it}`), ...ofTables]) {
    await page.goto(path);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width, path);
    await page.evaluate(axe.source);
    assert.deepEqual(await page.evaluate("axe.run().then((found) => found.violations.map((it) => it.id))"), [], path);
  }
});
