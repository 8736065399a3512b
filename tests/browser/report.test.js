// Drives real reports from their files.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { bout, crowdReport, scratchPath } from "./bout.js";
import { open, PHONE } from "./browser.js";
import { address, browser, drive, readsWell, shows } from "./drive.js";

const league = bout("league --out arena");
bout("league --game baseball --bot filter-low --bot level2 --bot random --per-pair 6 --out baseball");
const [ARENA, BASEBALL] = [scratchPath("arena/report.html"), scratchPath("baseball/report.html")];
/** The address of two bots, by their ranks. */
const pair = (/** @type {number[]} */ ...ranks) => address(...ranks.map((rank) => league.standings[rank - 1].name));

test("a cell leads to a match, which steps and scrubs as its replay says", () =>
  drive(ARENA, {}, async (page) => {
    await page.click(`.wins [href="${address("sniper", "turtle")}"]`);
    await shows(page, ".viewer > header", "turtle");
    const number = (await page.textContent(".picks [aria-current] span"))?.replace("#", "").trim();
    const replay = bout(`show arena --match ${number}`);
    await shows(page, ".viewer", replay.hash);

    /** @param {number} tick */
    const showsTick = async (tick) => {
      assert.equal(await page.textContent(".position"), `tick ${tick}`);
      const pieces = await page.$$eval(".board .body", (all) => all.map((it) => it.parentElement?.style.transform));
      const levels = await page.locator(".level b").allTextContents();
      /** @type {{ fighters: Record<string, number>[], fuel: number[] }} */
      const { fighters, fuel } = replay.ticks[tick];
      const cells = fighters.map(({ x, y }) => `translate(${x}px, ${y}px)`);
      assert.deepEqual([pieces, levels.map(Number)], [cells, fighters.flatMap(({ hp, energy }) => [hp, energy])]);
      await shows(page, ".timeline", `${fuel[0]?.toLocaleString("en")}`);
    };
    await page.getByLabel("Step on").click();
    await showsTick(0);
    await page.keyboard.press("Shift+ArrowRight");
    await showsTick(10);
    await page.getByLabel("Step back").click();
    await showsTick(9);

    const track = await page.getByRole("slider").boundingBox();
    assert.ok(track);
    await page.mouse.move(track.x + 20, track.y + 20);
    await page.mouse.down();
    await page.mouse.move(track.x + track.width + 9, track.y + 20, { steps: 4 });
    await page.mouse.up();
    await showsTick(replay.ticks.length - 1);
    assert.equal(await page.locator(".board .burst").count(), 1, "the last tick shows the hit that ends the match");
    assert.match((await page.getByRole("status").textContent()) ?? "", /sniper won \(ko\)/);
  }));

test("the matches behind each cell add up to the league's record", () =>
  drive(ARENA, {}, async (page) => {
    for (const { bot, foe, won, drawn, lost } of league.pairs) {
      await page.evaluate((hash) => location.assign(hash), address(bot, foe));
      await shows(page, ".pairing", `${bot} against ${foe} ${won} won, ${drawn} drawn, ${lost} lost`);
    }
  }));

test("a pairing that is chosen while the page's first match loads is the one that stays", () =>
  drive(ARENA, { hash: pair(3, 4) }, async (page) => {
    await page.addInitScript(
      (later) => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector(".pairing h3")) return;
          observer.disconnect();
          history.replaceState(null, "", later);
          dispatchEvent(new HashChangeEvent("hashchange"));
        });
        observer.observe(document, { childList: true, subtree: true });
      },
      pair(4, 5),
    );
    await page.reload();
    await page.waitForSelector(".viewer");
    assert.equal(await page.getAttribute(".wins [aria-current]", "href"), pair(4, 5));
  }));

test("the keyboard alone opens a match, and plays, pauses and hastens it", () =>
  drive(ARENA, {}, async (page) => {
    await page.waitForSelector(".viewer");
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.focus(".wins td a");
    for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await page.waitForSelector(".viewer:focus");
    assert.ok(page.url().endsWith(pair(3, 4)), "the arrows pass over the empty diagonal");

    for (const [key, position] of Object.entries({ Space: "tick 2", "+": "tick 5" })) {
      await page.keyboard.press(key);
      await page.clock.runFor(600);
      assert.equal(await page.textContent(".position"), position);
    }
    await page.keyboard.press("Space");
    await page.clock.runFor(600);
    assert.equal(await page.textContent(".position"), "tick 5");
    await page.keyboard.press("Home");
    assert.equal(await page.textContent(".position"), "start");
  }));

test("a chosen match plays by itself", () =>
  drive(ARENA, { reducedMotion: "no-preference", hash: `${pair(1, 2)}&match=0` }, async (page) => {
    await page.getByLabel("Pause").waitFor();
    await page.waitForFunction(() => document.querySelector(".position")?.textContent?.startsWith("tick"));
  }));

test("a match outside the sample gives the command that opens it", () =>
  drive(ARENA, { hash: pair(2, 1) }, async (page) => {
    await page.getByText("Every match of the pairing (200)").click();
    await page.locator(".picks.all a", { hasNotText: "▶" }).last().click();
    const command = (await page.textContent(".matches code:has-text('bout report')")) ?? "";
    const { path } = bout(command.replace("bout report .", "report arena"));
    const { hash } = bout(command.replace("bout report .", "show arena"));
    await drive(scratchPath(path), {}, async (lone) => {
      await shows(lone, ".viewer", hash);
      await lone.keyboard.press("ArrowRight");
      assert.equal(await lone.textContent(".position"), "tick 0");
    });
    await page.goBack();
    await page.waitForSelector(".viewer");
  }));

test("baseball shows both boards, and the codes that remain", () =>
  drive(BASEBALL, { hash: `${address("filter-low", "level2")}&match=0` }, async (page) => {
    const replay = bout("show baseball --match 0");
    await shows(page, ".viewer", replay.hash);
    await page.getByRole("slider").fill("2");
    /** @type {{ guesses: string[], scores: number[][] }} */
    const { guesses, scores } = replay.rounds[0].turns[0];
    assert.deepEqual(await page.locator(".guesses .tiles").allTextContents(), guesses);
    // How any first guess splits the 720 codes, by strikes and then balls.
    const split = [[210, 252, 63, 2], [126, 42, 3], [21], [1]];
    const left = scores.map(([strikes = 0, balls = 0]) => `${split[strikes]?.[balls]} of 720 codes left`);
    assert.deepEqual(await page.locator(".hunter > p:last-child").allTextContents(), left);

    await page.getByLabel("To the end").click();
    const won = [0, 1].map((seat) => `${replay.rounds.filter((/** @type {any} */ r) => r.winner === seat).length}`);
    assert.deepEqual(await page.locator(".hunter header b").allTextContents(), won);
  }));

test("names, logs and faults full of markup stay text", async () => {
  const names = ["</script><img src=x onerror=alert(1)>", "\"'&amp; <b>한국어</b>", "=1+1"];
  const line = `${names.join(" ")} <!-- </style>`;
  const bot = `(obs) => { if (obs.tick == 0) console.log(${JSON.stringify(line)});
    if (obs.tick == 2) throw new Error(${JSON.stringify(line)}); return { cmd: "wait" }; }`;
  writeFileSync(scratchPath("noisy.js"), bot);
  bout("league --per-pair 2 --out noisy", ...names.map((name) => `--bot=${name}=noisy.js`));
  const pages = ["noisy/report.html", bout("report noisy --match 0").path];
  for (const file of pages) {
    await drive(scratchPath(file), PHONE, async (page) => {
      await shows(page, ".log", line);
      assert.ok((await page.textContent(".log li:has(.fail) pre"))?.includes(line));
      await page.locator(".log li:has(.fail) button").first().click();
      await shows(page, ".fighter", "fault: crash");
      assert.equal(await page.locator("img, bdi *, pre b").count(), 0);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
      if (file !== pages[0]) return;
      for (const listed of [".standings tbody bdi", ".wins .name"]) {
        assert.deepEqual((await page.locator(listed).allTextContents()).sort(), names.toSorted());
      }
    });
  }
});

test("a viewer takes its replay from an address, and says so if there is none", async () => {
  const replay = bout("show arena --match 3");
  const served = readFileSync(scratchPath(bout("report arena --match 3").path), "utf8")
    .replace(/data-replay="[^"]*"/, 'data-url="replay"')
    .replace("connect-src 'none'", "connect-src 'self'");
  const page = await browser.newPage();
  // Every request is answered here, so none leaves the browser.
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname.endsWith("/")) return route.fulfill({ contentType: "text/html", body: served });
    return route.fulfill(pathname === "/known/replay" ? { json: replay } : { status: 404 });
  });
  await page.goto("http://localhost/known/");
  await shows(page, ".viewer", replay.hash);
  await page.goto("http://localhost/unknown/");
  assert.equal(await page.getByRole("alert").textContent(), "The replay can't be shown: the server answered 404.");
  await page.close();
});

test("the tables read without JavaScript", () =>
  drive(ARENA, { javaScriptEnabled: false }, async (page) => {
    const names = league.standings.map((/** @type {any} */ standing) => standing.name);
    assert.deepEqual(await page.locator(".standings tbody bdi").allTextContents(), names);
    assert.equal(await page.locator(".wins td a").count(), league.pairs.length);
  }));

test("the policy stops a script that finds its way in", async () => {
  const planted = readFileSync(ARENA, "utf8").replace("<h1>", "<script>document.title = 'ran'</script><h1>");
  writeFileSync(scratchPath("planted.html"), planted);
  const { page, troubles } = await open(browser, scratchPath("planted.html"));
  assert.equal(await page.title(), "Arena league · bout");
  assert.match(troubles.join(), /Content Security Policy/);
});

for (const [game, file] of Object.entries({ arena: ARENA, baseball: BASEBALL })) {
  for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
    test(`the ${game} report fits a ${device}, and axe finds nothing in light or dark`, () =>
      drive(file, options, async (page) => {
        await page.getByRole("slider").fill("4");
        await readsWell(page);
      }));
  }
}

test("the pages of a sweep and of tuning show what their JSON says, and read well", async () => {
  const sweep = bout("sweep --vary rules=v1,v2,standard --min cycles=1 --out sweep.html");
  const tuning = bout("tune --bot trapper-c --bot trapper-as --bot rusher --per-pair 10 --out tune.html");
  const expected = {
    "sweep.html": sweep.rule_sets.flatMap((/** @type {any} */ set) => [set.name, set.measures.length.toFixed(1)]),
    "tune.html": tuning.bots.flatMap((/** @type {any} */ bot) => [bot.name, bot.max.toLocaleString("en")]),
  };
  for (const [file, texts] of Object.entries(expected)) {
    for (const options of [{}, PHONE]) {
      await drive(scratchPath(file), options, async (page) => {
        for (const text of texts) await shows(page, "table", text);
        await readsWell(page);
      });
    }
  }
});

test("with 100 bots, every cell still leads to its matches", () =>
  drive(crowdReport(100, "--per-pair 2"), {}, async (page) => {
    assert.equal(await page.locator(".wins td a").count(), 9900);
    await page.locator(".wins td a:not(.held)").last().click();
    await page.waitForSelector(".matches code:has-text('--match')");
    await page.check(".overview input");
    assert.ok(await page.$eval(".wins", (table) => table.scrollWidth === table.clientWidth));
    await page.locator(".wins td a.held").nth(40).click();
    await page.waitForSelector(".viewer:focus");
  }));
