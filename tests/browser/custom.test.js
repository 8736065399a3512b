// Drives the viewer of custom games, on real matches of games/race.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { bout, RACE, scratchPath, teams } from "./bout.js";
import { PHONE } from "./browser.js";
import { drive, readsWell, shows } from "./drive.js";

/** @import { Page } from "playwright-core" */
/** @import { CustomReplay } from "../../host/report/web/types.js" */

const MARKUP = `</script><img src=x onerror=alert(1)>"'&amp;<b>`;

writeFileSync(scratchPath("cheat.js"), "export function observe() { return 9; }");

/**
 * Plays one pairing of a copy of the game, and gives its report, and its first match with the page of that.
 * @param {string} name
 * @param {string[]} bots
 * @param {{ text?: string, draws?: boolean }} changes `text` becomes the title and the motto.
 */
function race(name, bots, { text, draws = true } = {}) {
  const game = scratchPath(`${name}-game`);
  cpSync(RACE, game, { recursive: true });
  const settings = readFileSync(`${game}/game.toml`, "utf8");
  if (text) writeFileSync(`${game}/game.toml`, settings.replace(/"Race"|"go"/g, JSON.stringify(text)));
  if (!draws) appendFileSync(`${game}/referee.js`, "delete Race.prototype.draw;\n");
  bout(`league --seats ${bots.length} --per-pair ${bots.length} --out ${name} --game`, game, ...bots);
  /** @type {CustomReplay} */
  const replay = bout(`show ${name} --match 0`);
  const file = scratchPath(bout(`report ${name} --match 0`).path);
  return { replay, file, report: scratchPath(`${name}/report.html`) };
}

/**
 * A copy of a match's page, with a changed replay in it.
 * @param {string} file
 * @param {(view: Record<string, any>) => void} change
 */
function withView(file, change) {
  const page = readFileSync(file, "utf8").replace(/(?<=data-replay=")[^"]+/, (packed) => {
    const replay = JSON.parse(inflateSync(Buffer.from(packed, "base64")).toString());
    change(replay.view);
    return deflateSync(JSON.stringify(replay)).toString("base64");
  });
  writeFileSync(scratchPath("changed.html"), page);
  return scratchPath("changed.html");
}

/**
 * How far each seat has run after so many steps.
 * @param {CustomReplay} replay
 * @param {number} position
 */
const distances = ({ bots, steps }, position) =>
  bots.map((_, seat) => steps.slice(0, position).reduce((sum, step) => sum + Number(step.commands[seat]), 0));

/** @param {Page} page */
const drawnDistances = (page) =>
  page.$$eval(".picture circle", (runners) => runners.map((runner) => Number(runner.getAttribute("cx")) - 0.5));

const four = race("four", teams(4, ["random"]));

for (const seats of [1, 4, 16]) {
  test(`a match of ${seats} shows each seat's shapes, commands, fuel and score, and reads well`, async () => {
    const { replay, file } = seats === 4 ? four : race(`seats-${seats}`, teams(seats, ["random"]));
    for (const options of [{}, PHONE]) {
      await drive(file, options, async (page) => {
        await page.getByRole("slider").fill("3");
        assert.deepEqual(await drawnDistances(page), distances(replay, 3));
        const step = replay.steps[2];
        assert.deepEqual(await page.locator(".player .action").allTextContents(), step?.commands.map(String));
        const fuel = step?.fuel.map((used) => used.toLocaleString("en"));
        assert.deepEqual(await page.locator(".timeline li > span").allTextContents(), fuel);
        const colours = await page.$$eval(".picture circle", (all) => all.map((it) => getComputedStyle(it).fill));
        assert.equal(new Set(colours).size, seats);

        await page.getByLabel("To the end").click();
        const results = await page.locator(".player b").allTextContents();
        const places = seats > 1 ? replay.outcome.places : [];
        const expected = replay.outcome.scores?.map((score, seat) => [...(places?.slice(seat, seat + 1) ?? []), score]);
        assert.deepEqual(
          results.map((result) => result.match(/\d+/g)?.map(Number)),
          expected,
        );
        await readsWell(page);
      });
    }
  });
}

test("a shape with an id passes through the places between two steps, and one without jumps", async () => {
  const [from = 0, to = 0] = [0, 1].map((position) => distances(four.replay, position)[0]);
  /** @param {Page} page */
  const partWay = async (page) => {
    await page.waitForSelector(".picture");
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.keyboard.press("ArrowRight");
    await page.clock.runFor(200);
    return (await drawnDistances(page))[0] ?? Number.NaN;
  };
  await drive(four.file, { reducedMotion: "no-preference" }, async (page) => {
    const distance = await partWay(page);
    assert.ok(from < distance && distance < to, `${distance} is between ${from} and ${to}`);
    await page.clock.runFor(1000);
    assert.deepEqual(await drawnDistances(page), distances(four.replay, 1));
  });
  const unnamed = withView(four.file, (view) => {
    for (const shape of view.shapes) shape.id = null;
  });
  await drive(unnamed, { reducedMotion: "no-preference" }, async (page) => assert.equal(await partWay(page), to));
  await drive(four.file, { reducedMotion: "reduce" }, async (page) => assert.equal(await partWay(page), to));
});

test("colours follow the theme", () =>
  drive(four.file, {}, async (page) => {
    const floor = () =>
      page
        .locator(".picture rect")
        .first()
        .evaluate((lane) => getComputedStyle(lane).fill);
    const light = await floor();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await floor(), light);
  }));

test("a game with no draw gets a table of observations and commands", () => {
  const { replay, file } = race("plain", teams(2, ["random"]), { draws: false });
  return drive(file, {}, async (page) => {
    await page.locator(".steps").getByRole("button", { name: "2" }).first().click();
    assert.equal(await page.textContent(".position"), "step 2");
    const heads = await page.locator(".steps thead th").allTextContents();
    assert.deepEqual(heads, ["Step", "Bot", "distance", "motto", "Command"]);
    const rows = replay.bots.flatMap(({ name }, seat) => {
      return ["2", name, `${distances(replay, 2)[seat]}`, "go", `${replay.steps[2]?.commands[seat]}`];
    });
    assert.deepEqual(await page.locator(".steps [aria-current] > *").allTextContents(), rows);
    await readsWell(page);
  });
});

for (const draws of [true, false]) {
  test(`markup in a game's texts stays text, in ${draws ? "a picture" : "a table"}`, async () => {
    const bots = ["--bot=cheat=cheat.js", "--bot=random"];
    const { file, report } = race(`markup-${draws}`, bots, { text: MARKUP, draws });
    for (const path of [file, report]) {
      await drive(path, PHONE, async (page) => {
        await page.getByLabel("To the end").click();
        for (const place of [".player", ...(draws ? [".picture", "figure"] : [".steps"])]) {
          await shows(page, place, MARKUP);
        }
        for (const place of [".viewer > header", ".log", path === report ? "h1" : ".lead"]) {
          assert.ok((await page.textContent(place))?.includes(MARKUP), place);
        }
        assert.equal(await page.locator("img, b:not(.player header b), script:not([type=module])").count(), 0);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
      });
    }
  });
}

test("no text of a shape reaches an attribute, whatever field it is in", () => {
  const text = `url(#planted) ${MARKUP}`;
  const fields = ["id", "x", "y", "r", "width", "height", "size", "align", "fill", "stroke", "stroke_width", "opacity"];
  const planted = { ...Object.fromEntries(fields.map((field) => [field, text])), points: [[text, text]] };
  const file = withView(four.file, (view) => {
    view.shapes = ["rect", "circle", "line", "polygon", "text", "script"].map((shape) => ({ ...planted, shape }));
    view.frames = [{ width: text, height: text, caption: null, shapes: [0, 6] }];
  });
  return drive(file, {}, async (page) => {
    await page.waitForSelector(".picture", { state: "attached" });
    const tags = await page.$$eval(".picture *", (all) => all.map((element) => element.tagName));
    assert.deepEqual(tags, ["rect", "circle", "polyline", "polygon", "text", "g"]);
    assert.doesNotMatch(await page.innerHTML(".custom"), /planted/);
  });
});

test("where the pictures stop, the viewer says why and goes on", () => {
  const file = withView(four.file, (view) => {
    view.frames.length = 2;
    view.problem = MARKUP;
  });
  return drive(file, {}, async (page) => {
    await page.getByLabel("To the end").click();
    await shows(page, ".custom", MARKUP);
    await shows(page, "figure", "There is no picture of this step.");
    assert.deepEqual(await drawnDistances(page), []);
  });
});
