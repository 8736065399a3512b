// Drives the reports of leagues that have one seat or four, finals, or too many bots for a win table.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bout, RACE, scratchPath, teams } from "./bout.js";
import { PHONE } from "./browser.js";
import { address, drive, readsWell, shows } from "./drive.js";

/** @import { Page } from "playwright-core" */

/**
 * @typedef {object} Summary
 * @property {{ name: string, won: number, drawn: number, lost: number, mean_score: number }[]} standings
 * @property {{ bot: string, foe: string, won: number, drawn: number, lost: number }[]} pairs
 * @property {string[]} finalists
 */

/**
 * @param {string} name
 * @param {number} bots
 * @param {string} flags
 */
function raceLeague(name, bots, flags) {
  /** @type {Summary} */
  const summary = bout(`league ${flags} --out ${name} --game`, RACE, ...teams(bots, ["random"]));
  const names = summary.standings.map((standing) => standing.name);
  const rank = (/** @type {string} */ bot) => 1 + names.indexOf(bot);
  return { ...summary, names, rank, file: scratchPath(`${name}/report.html`) };
}

/**
 * @param {Page} page
 * @param {string} table
 */
const namesIn = (page, table) => page.locator(`table[aria-label="${table}"] tbody th`).allTextContents();

const four = raceLeague("four", 6, "--per-pair 8 --finals 4");
const alone = raceLeague("alone", 3, "--seats 1 --per-pair 6");
const large = raceLeague("large", 150, "--pairings 4 --per-pair 4");

test("four seats: the finals come first, and the standings show mean scores", () =>
  drive(four.file, {}, async (page) => {
    assert.deepEqual(await namesIn(page, "Finals"), four.finalists);
    assert.deepEqual(await namesIn(page, "Standings"), four.names);
    const means = await page.locator('table[aria-label="Standings"] strong').allTextContents();
    const decimals = means[0]?.split(".")[1]?.length ?? 0;
    four.standings.forEach(({ mean_score }, at) => {
      assert.ok(Math.abs(Number(means[at]) - mean_score) <= 0.51 / 10 ** decimals, `${means[at]} for ${mean_score}`);
    });
  }));

test("four seats: the matches behind each cell add up to the league's record", () =>
  drive(four.file, {}, async (page) => {
    for (const { bot, foe, won, drawn, lost } of four.pairs) {
      await page.click(`.wins [href="${address(bot, foe)}"]`);
      await shows(page, ".pairing", `${bot} against ${foe} ${won} above, ${drawn} level, ${lost} below`);
    }
    await page.waitForSelector(".viewer:focus");
    assert.equal(await page.locator(".player").count(), 4);
  }));

test("one seat: a bot leads to its matches, whose scores have its mean", () =>
  drive(alone.file, {}, async (page) => {
    assert.equal(await page.locator(".wins").count(), 0);
    const { name = "", mean_score } = alone.standings[2] ?? {};
    await page.locator(".standings").getByRole("link", { name }).click();
    await shows(page, ".pairing", `${name} 3rd of 3`);
    await page.getByText("Every match of this bot (6)").click();
    await page.waitForSelector(".picks.all a");
    const scores = (await page.locator(".picks.all a").allTextContents()).map((tile) => Number(tile.split(" ").at(-1)));
    assert.equal(scores.reduce((sum, score) => sum + score) / 6, mean_score);
  }));

test("a large report lists the best, and its search finds any bot by name or by rank", () =>
  drive(large.file, {}, async (page) => {
    assert.equal(await page.locator(".wins").count(), 0);
    assert.deepEqual(await namesIn(page, "Standings"), large.names.slice(0, 100));
    const search = page.getByLabel("Find a bot");
    await search.fill("TEAM-14");
    const others = large.names.filter((name) => /^team-14\d$/.test(name));
    assert.deepEqual(await namesIn(page, "Bots found"), ["team-14", ...others]);
    await search.fill("#101");
    assert.deepEqual(await namesIn(page, "Bots found"), large.names.slice(100, 120));
    await page.locator(".search").getByText("Show more").click();
    assert.deepEqual(await namesIn(page, "Bots found"), large.names.slice(100));
    await search.fill("<b>");
    await shows(page, ".search", "No bots found");
  }));

test("the view of one bot has its record against each foe, and leads to their matches", () =>
  drive(large.file, {}, async (page) => {
    const name = large.names[149] ?? "";
    await page.getByLabel("Find a bot").fill(name);
    await page.keyboard.press("Enter");
    await shows(page, ".pairing", `${name} 150th of 150`);
    const pairs = large.pairs.filter(({ bot }) => bot === name).sort((a, b) => large.rank(a.foe) - large.rank(b.foe));
    const rows = await page.$$eval('table[aria-label="Foes"] tbody tr', (all) =>
      all.map((row) => [1, 3, 4, 5].map((column) => row.children[column]?.textContent).join()),
    );
    assert.deepEqual(
      rows,
      pairs.map(({ foe, won, drawn, lost }) => [foe, won, drawn, lost].join()),
    );
    await page.locator(".pairing .heat").first().click();
    await shows(page, ".pairing", `${name} against ${pairs[0]?.foe}`);
    await page.goBack();
    await shows(page, ".pairing", `${name} 150th of 150`);
  }));

for (const [kind, { file }] of Object.entries({ "four seats": four, "one seat": alone, "150 bots": large })) {
  for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
    test(`the report of ${kind} fits a ${device}, and axe finds nothing in light or dark`, () =>
      drive(file, options, async (page) => {
        await page.getByRole("slider").fill("4");
        if (file !== four.file) await page.getByLabel("Find a bot").fill("team-1");
        await readsWell(page);
      }));
  }
}
