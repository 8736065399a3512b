// A report's links, its faults and its long names, and the pages of a sweep and of a profile.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { bout, scratchPath, similarName } from "./bout.js";
import { PHONE } from "./browser.js";
import { address, drive, readsWell, shows } from "./drive.js";

test("a link opens the same match after a bot is added, and a bad link says so", async () => {
  bout("league --bot sniper --bot turtle --per-pair 4 --out growing");
  const [report, { hash }] = [scratchPath("growing/report.html"), bout("show growing --match 1")];
  bout("league --bot sniper --bot turtle --bot cadence --per-pair 4 --out growing --resume");
  assert.notEqual(bout("show growing --match 1").hash, hash);
  await drive(report, { hash: `${address("sniper", "turtle")}&match=1` }, async (page) => {
    await shows(page, ".viewer", hash);
    for (const [link, words] of [
      [`${address("sniper", "turtle")}&match=99999`, "There is no match 99999 of sniper and turtle."],
      [address("<b>", "turtle"), "This league has no bot named <b>."],
      ["#match-1", "This link does not name its bots, so it can't be followed."],
    ]) {
      await page.evaluate((link) => location.assign(link), link ?? "");
      await shows(page, "[role=alert]", words ?? "");
      assert.equal(await page.locator(".viewer").count(), 0);
    }
  });
});

test("a first fault opens at its step, with its message and its log", async () => {
  const crash = 'console.log("about to fall"); throw new Error("no config");';
  writeFileSync(
    scratchPath("frail.js"),
    `export default (obs) => { if (obs.tick > 4) { ${crash} } return { cmd: "wait" }; }`,
  );
  const house = ["rusher", "sniper", "turtle", "trapper", "cadence"].map((name) => `--bot=${name}`);
  bout("league --bot frail.js --per-pair 2 --fuel 2G --bank 20G --out frail", ...house);
  await drive(scratchPath("frail/report.html"), {}, async (page) => {
    await page.waitForSelector(".viewer");
    await page.getByRole("table", { name: "Violations and faults" }).getByRole("link", { name: "match" }).click();
    await shows(page, ".position", "tick 5");
    assert.match((await page.textContent(".log [aria-current]")) ?? "", /about to fall.*no config/s);
  });
  bout("match frail.js turtle --out silent.json");
  await drive(scratchPath(bout("report silent.json").path), {}, (page) =>
    shows(page, ".viewer", "This replay has no logs, so its faults have no messages."),
  );
});

test("60 long and similar names can be told apart, found and watched on a phone", async () => {
  const kinds = ["rusher", "sniper", "turtle", "trapper", "cadence"];
  const bots = Array.from({ length: 60 }, (_, n) => `--bot=${similarName(n)}=${kinds[n % 5]}`);
  bout("league --per-pair 2 --out similar", ...bots);
  await drive(scratchPath("similar/report.html"), PHONE, async (page) => {
    await page.waitForSelector(".viewer");
    const rows = await page.locator(".wins tbody .label .name").allTextContents();
    assert.equal(new Set(rows).size, 60);
    const standings = await page.$eval(".standings", (box) => ({
      scrolls: box.scrollHeight > box.clientHeight,
      eloEnds: box.querySelector("tbody strong")?.getBoundingClientRect().right ?? Infinity,
    }));
    assert.ok(!standings.scrolls && standings.eloEnds < PHONE.viewport.width);
    assert.ok(await page.$$eval(".wins tbody tr", (all) => all.every((row) => row.querySelector(".held"))));

    await page.getByLabel("Find a bot").fill("group-47");
    await page.keyboard.press("Enter");
    await shows(page, ".pairing h3", similarName(47));
    await page.locator(".picks a").first().click();
    await page.waitForSelector(".viewer:focus");
    const controls = await page.locator(".controls").boundingBox();
    assert.ok(controls && controls.y >= 0 && controls.y + controls.height <= PHONE.viewport.height + 1);
  });
});

test("baseball gives the reason for a point, and blames a void secret on its owner", async () => {
  writeFileSync(scratchPath("void.py"), "def observe(seen):\n    return 1123\n");
  bout("match level1 void.py --game baseball --out void.json");
  await drive(scratchPath(bout("report void.json").path), {}, async (page) => {
    await page.getByRole("slider").fill("1");
    await shows(page, ".reason", "level1 wins the round: its foe has no valid secret.");
    assert.deepEqual([await page.locator(".of-0 .fail").count(), await page.locator(".of-1 .fail").count()], [0, 1]);
  });
  const { rounds } = bout("match filter-low filter-high --game baseball --set rounds=99 --out tie.json");
  const isTie = (/** @type {any} */ round) => round.turns.at(-1).scores.every((/** @type {any} */ it) => it[0] === 3);
  await drive(scratchPath(bout("report tie.json").path), {}, async (page) => {
    await page.locator(".rounds button").nth(rounds.findIndex(isTie)).click();
    assert.match((await page.textContent(".reason")) ?? "", /^Both found the secret on one turn, so filter-\w+ wins/);
  });
});

test("a sweep's page has a result for each rule set and both thresholds, but not the seed", async () => {
  const flags = "--vary hp=1,2,3 --vary size=7,9 --min decisive=50% --max decisive=95% --per-pair 4";
  const { rule_sets: sets } = bout(`sweep ${flags} --seed hush-hush --out grid.html`);
  assert.ok(!readFileSync(scratchPath("grid.html"), "utf8").includes("hush-hush"));
  await drive(scratchPath("grid.html"), {}, async (page) => {
    const table = page.getByRole("table", { name: "Measures by rule set" });
    const results = await table.locator("tbody th + td").allTextContents();
    assert.deepEqual(
      results.map((it) => it.includes("pass")),
      sets.map((/** @type {any} */ set) => set.pass),
    );
    assert.equal(
      await page.getByRole("table", { name: "Decisive matches" }).locator(".limit").count(),
      2 * sets.length,
    );
    await readsWell(page);
  });
});

test("a flame graph as a page names each function first, and zooms", async () => {
  bout("profile trapper --out flame.html");
  await drive(scratchPath("flame.html"), {}, async (page) => {
    assert.equal(await page.evaluate("document.compatMode"), "CSS1Compat");
    await page
      .locator("#frames g", { hasText: /^\w+ in \w+::/ })
      .first()
      .dispatchEvent("click");
    await page.getByText("Reset Zoom").waitFor();
  });
});
