// A person finishes a match in each kind of game, by keyboard alone and by touch on a narrow screen.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { CHECKOUT } from "./bout.js";
import { browser, readsWell } from "./drive.js";
import { play, troublesOf } from "./servers.js";

/** @import { Page } from "playwright-core" */

const TOUCH = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true };

const tap = (/** @type {Page} */ page, /** @type {string} */ name) =>
  page.getByRole("button", { name, exact: true }).tap();
const codeOf = (/** @type {number} */ turn) => ["012", "345", "678"][turn % 3] ?? "";

/**
 * Each game's flags, and one move by keys and by touch.
 * @type {Record<string, { flags: string[], keys(turn: number): string[], touch(page: Page, turn: number): Promise<void> }>}
 */
const GAMES = {
  arena: {
    flags: ["--set=tick_limit=8"],
    keys: (turn) => [["ArrowRight", "Shift+ArrowDown", "d", "g", "x", "ArrowUp", "x", "a"][turn] ?? ""],
    touch: (page, turn) => tap(page, ["move east", "dash south", "wait", "strike north"][turn % 4] ?? ""),
  },
  baseball: {
    flags: ["--game=baseball", "--set=turn_limit=2"],
    keys: (turn) => ["9", "Backspace", ...codeOf(turn), "Enter"],
    async touch(page, turn) {
      for (const name of [...codeOf(turn), "Send"]) await tap(page, name);
    },
  },
  "a game with legal commands": {
    flags: [`--game=${join(CHECKOUT, "host/cli/tests/games/nim")}`],
    keys: (turn) => (turn === 0 ? ["Tab", "Enter"] : ["Enter"]),
    touch: (page) => tap(page, "1"),
  },
  "a game with shapes to choose": {
    flags: [`--game=${join(CHECKOUT, "examples/games/kuhn-poker")}`, "--set=hands=4"],
    keys: (turn) => (turn === 0 ? ["Tab", "Enter"] : ["Enter"]),
    // The finger lands on whichever of the button's shapes is on top.
    touch: (page) => page.locator(".picture [role=button]").first().tap({ force: true }),
  },
};

/**
 * Makes moves until the match is over, and gives the person's commands as its replay has them.
 * @param {Page} page
 * @param {(turn: number) => Promise<void>} move
 */
async function finish(page, move) {
  const replay = page.waitForResponse("**/replay");
  await page.locator(".own-seat").waitFor();
  await readsWell(page);
  for (let turn = 0; ; turn++) {
    const answered = page.waitForResponse((response) => response.url().includes("/by-hand/"));
    await move(turn);
    const { over, observation } = await (await answered).json();
    if (over || observation.ask === "nothing") break;
    await page.locator(".by-hand[aria-busy=false]").waitFor();
  }
  await page.getByText("The match is over").waitFor();
  return (await replay).json();
}

for (const [game, { flags, keys, touch }] of Object.entries(GAMES)) {
  test(`a match of ${game} can be finished by keyboard, and by touch`, async () => {
    const url = `${await play(...flags)}/play`;
    const page = await browser.newPage({ reducedMotion: "reduce" });
    const troubles = troublesOf(page);
    await page.goto(url);
    const start = page.getByRole("button", { name: "New match" });
    while (!(await start.evaluate((button) => button === document.activeElement))) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    const typed = await finish(page, async (turn) => {
      for (const key of keys(turn)) await page.keyboard.press(key);
    });
    assert.equal(typed.bots[0].outside, true);
    if (game === "arena") {
      const asked = typed.ticks.map((/** @type {any} */ tick) => tick.asked[0]);
      assert.deepEqual(asked.slice(0, 5), ["move:E", "dash:S", "strike:E", "guard", "wait"]);
    }
    if (game === "baseball") assert.deepEqual([typed.rounds.length, typed.rounds[0].secrets[0]], [3, "012"]);

    const phone = await browser.newPage({ ...TOUCH, reducedMotion: "reduce" });
    const phoneTroubles = troublesOf(phone);
    await phone.goto(url);
    await phone.getByLabel("Your seat").selectOption("1");
    await tap(phone, "New match");
    const tapped = await finish(phone, (turn) => touch(phone, turn));
    assert.equal(tapped.bots[1].outside, true);
    assert.deepEqual([...troubles, ...phoneTroubles], []);
  });
}
