// What bots draw through their logs, in each kind of game.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { bout, RACE, scratchPath } from "./bout.js";
import { PHONE } from "./browser.js";
import { drive, readsWell, shows } from "./drive.js";

/** @import { Page } from "playwright-core" */

const MARKUP = "<img src=x onerror=alert(1)>";

/**
 * The page of a match in which the bot draws in its second call, and also logs lines that are not shapes.
 * @param {string} foes
 * @param {string} shapes
 * @param {unknown} answer
 * @param {string[]} more
 */
function pageWith(foes, shapes, answer, ...more) {
  const source = `import { draw } from "bout";
    let calls = 0;
    export function observe(seen) {
      if (calls++ === 1) {
        ${shapes};
        draw.text(2, 1, ${JSON.stringify(MARKUP)}, { fill: "url(//example.invalid)" });
        for (const broken of ["{", "null", '{"shape":"line","points":7}']) console.log("bout:draw " + broken);
        console.log("drew");
      }
      return ${JSON.stringify(answer)};
    }`;
  writeFileSync(scratchPath("artist.js"), source);
  bout(`match artist.js ${foes} --out artist.json`, ...more);
  const { steps } = bout("rerun artist.json --bot artist.js --out artist.html", ...more);
  return { file: scratchPath("artist.html"), step: Number(steps[1].step) };
}

/**
 * @param {Page} page
 * @param {number} step
 */
async function showStep(page, step) {
  await page.locator(".drawings").waitFor({ state: "attached" });
  for (let position = 0; position <= step; position++) {
    assert.equal(await page.locator(".drawings *").count(), 0);
    await page.keyboard.press("ArrowRight");
  }
  await shows(page, ".drawings", MARKUP);
  assert.equal(await page.locator(".log pre").first().textContent(), "drew");
}

/**
 * @param {Page} page
 * @param {string} selector
 */
async function middle(page, selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert.ok(box, selector);
  return [Math.round((box.x + box.width / 2) / 2), Math.round((box.y + box.height / 2) / 2)];
}

test("in the arena a circle at a fighter's cell is on that fighter, and can be turned off", async () => {
  const { file, step } = pageWith("turtle", "draw.circle(seen.me.x, seen.me.y, 1)", "wait");
  for (const options of [{}, PHONE]) {
    await drive(file, options, async (page) => {
      await showStep(page, step);
      assert.deepEqual(await middle(page, ".drawings circle"), await middle(page, ".board .of-0 .body"));
      await readsWell(page);
      await page.getByLabel("Show the bots' drawings").uncheck();
      assert.equal(await page.locator(".drawings circle").isVisible(), false);
    });
  }
});

test("in a custom game drawings have the picture's own units", async () => {
  const { file, step } = pageWith("random", "draw.rect(0, 0, 1, 1)", 1, "--game", RACE);
  await drive(file, {}, async (page) => {
    await showStep(page, step);
    const [picture, drawings] = await page.locator("figure .picture").all();
    assert.deepEqual(await drawings?.boundingBox(), await picture?.boundingBox());
    assert.equal(await drawings?.getAttribute("viewBox"), await picture?.getAttribute("viewBox"));
  });
});

test("a game with no picture gets a blank sheet", async () => {
  const { file, step } = pageWith("level1", "draw.line([[0, 0], [100, 50]])", 123);
  await drive(file, {}, async (page) => {
    await showStep(page, step);
    assert.deepEqual(await middle(page, ".drawings polyline"), await middle(page, ".blank-sheet"));
    await readsWell(page);
  });
});
