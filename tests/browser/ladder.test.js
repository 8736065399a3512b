// Drives a real ladder on loopback: a team uploads a script, and watches its match.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { bout, CHECKOUT, similarName } from "./bout.js";
import { PHONE } from "./browser.js";
import { browser, readsWell, shows } from "./drive.js";
import { serve, settle, troublesOf } from "./servers.js";

/** @import { Page } from "playwright-core" */

const url = await serve("ladder", "--bot rusher --bot turtle");
const FOUR_BOTS = "--bot dodger --bot wanderer --bot a=wanderer --bot b=wanderer";
const cycles = await serve("cycles", `${FOUR_BOTS} --pairings 2 --game`, join(CHECKOUT, "examples/games/light-cycles"));

const TEAM = "<i>otters</i>";
const { token } = bout("token add --data ladder", TEAM);
const SCRIPT = `export default function bot() { console.log("only for us"); return { cmd: "wait" }; }`;

/**
 * @param {Page} page
 * @param {string} typed the token, unless the browser is signed in
 * @param {string} source
 */
async function upload(page, typed, source) {
  await page.goto(`${url}/enter`);
  if (typed) await page.getByLabel("token").fill(typed);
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
  await page.reload();
  assert.equal(page.url(), `${url}/seasons/1/entries/3/verdict`);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save this receipt").click()]);
  assert.equal(download.suggestedFilename(), "receipt-1-3.json");
  await settle(url);
  await page.getByRole("link", { name: `${TEAM}@1` }).click();
  // The rows are in order of rank, which depends on the season's secret seed.
  const againstRusher = page.getByRole("table", { name: "Results" }).getByRole("row", { name: "rusher" });
  await againstRusher.getByRole("link", { name: "watch" }).click();
  await page.getByRole("link", { name: "Match 0" }).click();

  const replay = await (await fetch(`${url}/api/seasons/1/matches/3/1/0`)).json();
  const slider = page.getByRole("slider");
  await slider.press("End");
  assert.equal(await slider.inputValue(), String(replay.ticks.length));
  await page.getByText("only for us").first().waitFor();

  const match = page.url();
  await page.goto(`${url}/team`);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.goto(match);
  await slider.waitFor();
  assert.equal(await page.getByText("only for us").count(), 0);
  await page.getByLabel("token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByText("only for us").first().waitFor();
  assert.equal(page.url(), match);
  assert.deepEqual(troubles, []);
});

test("a visitor reads a custom game's rules, and watches a match of four seats", async () => {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const troubles = troublesOf(page);
  await settle(cycles);
  await page.goto(cycles);
  await page.getByRole("link", { name: "Read the rules" }).click();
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
  await page.getByText(`You are signed in as ${TEAM}`).waitFor();
});

test("a team's page leads to a fault, at its step", async () => {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const troubles = troublesOf(page);
  await upload(
    page,
    token,
    `export default (obs) => { if (obs.tick === 3) throw new Error("ouch"); return { cmd: "wait" }; }`,
  );
  await shows(page, "h1", "Accepted, with problems");
  await page.getByRole("link", { name: "Your team's page" }).click();
  await page.getByRole("table", { name: "Matches with a fault" }).getByRole("link").first().click();
  await shows(page, ".position", "tick 3");
  assert.match((await page.textContent(".log [aria-current]")) ?? "", /ouch/);
  assert.deepEqual(troubles, []);
});

test("25 long names are all listed, and a search keeps its result while the page updates", async () => {
  const bots = Array.from({ length: 25 }, (_, n) => `--bot=${similarName(n)}=${n % 2 ? "rusher" : "turtle"}`);
  const crowd = await serve("crowd", "--set tick_limit=40", ...bots);
  await settle(crowd);
  const page = await browser.newPage({ ...PHONE, reducedMotion: "reduce" });
  const troubles = troublesOf(page);
  await page.clock.install();
  await page.goto(crowd);
  assert.ok(await page.$eval(".standings", (box) => box.scrollHeight === box.clientHeight));
  await page.getByLabel("Find a bot").fill("GROUP-1");
  await shows(page, ".row-search", "10 found");

  const { token } = bout("token add group-1-late --data crowd");
  await fetch(`${crowd}/api/entries`, { method: "POST", headers: { authorization: `Bearer ${token}` }, body: SCRIPT });
  await page.clock.runFor(10_000);
  await shows(page, ".row-search", "11 found");
  assert.equal(await page.locator(".standings tbody tr:visible").count(), 11);
  assert.ok(await page.getByLabel("Find a bot").evaluate((input) => input === document.activeElement));

  await page.goto(`${crowd}/seasons/1/entries/1`);
  const watch = await page.getByRole("link", { name: "watch" }).first().boundingBox();
  assert.ok(watch && watch.x + watch.width <= PHONE.viewport.width, "the link is on the screen");
  assert.deepEqual(troubles, []);
});

test("every page fits a phone, and is accessible", async () => {
  const page = await browser.newPage({ ...PHONE, reducedMotion: "reduce" });
  await page.goto(`${url}/team`);
  await readsWell(page);
  await page.getByLabel("token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
  await settle(url);
  const ofSeason = ["", "/wins", "/entries/1", "/entries/3/verdict", "/entries/3/matches?only=losses", "/matches/1/2"];
  const paths = [
    "",
    "rules",
    "start",
    "enter",
    "team",
    "queue",
    "seasons",
    "nowhere",
    ...ofSeason.map((it) => `seasons/1${it}`),
  ];
  const ofTables = ["", "/game", "/entries/1", "/matches/1/2", "/tables/1-2-3-4"].map(
    (it) => `${cycles}/seasons/1${it}`,
  );
  for (const path of [...paths.map((it) => `${url}/${it}`), ...ofTables]) {
    await page.goto(path, { waitUntil: "networkidle" });
    await readsWell(page);
  }
});
