// What the tests of pages share: one browser, and checks that any page must pass.

import assert from "node:assert/strict";
import { after } from "node:test";
import axe from "axe-core";
import { launch, open } from "./browser.js";

/** @import { Page } from "playwright-core" */

export const browser = await launch();
after(() => browser.close());

/**
 * Opens a file and takes the steps. It fails on any console error or request.
 * @param {string} file
 * @param {Parameters<typeof open>[2]} options
 * @param {(page: Page) => Promise<void>} steps
 */
export async function drive(file, options, steps) {
  const { page, troubles } = await open(browser, file, { reducedMotion: "reduce", ...options });
  await steps(page);
  assert.deepEqual(troubles, []);
  await page.close();
}

/**
 * Waits until something holds exactly this text.
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
export const shows = (page, selector, text) =>
  page.locator(selector).getByText(text, { exact: true }).first().waitFor({ state: "attached" });

/**
 * The page is no wider than the screen, and axe finds nothing in light or dark.
 * @param {Page} page
 */
export async function readsWell(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize()?.width);
  await page.evaluate(axe.source);
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    assert.deepEqual(found, []);
  }
}

/** The address of one bot or of a pairing in a report. */
export const address = (/** @type {string[]} */ ...names) =>
  `#${new URLSearchParams(names.map((name) => ["bot", name]))}`;
