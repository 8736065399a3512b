// From a link and a token to a rank, in the playground of a ladder. And `bout play` with a bot's folder.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bout, CHECKOUT, scratchPath } from "./bout.js";
import { launchFirefox, PHONE } from "./browser.js";
import { browser, readsWell, shows } from "./drive.js";
import { PATIENCE, play, serve, settle, troublesOf } from "./servers.js";

/** @import { Page } from "playwright-core" */

const NIM = join(CHECKOUT, "host/cli/tests/games/nim");
writeFileSync(
  scratchPath("welcome.md"),
  "\ufeff# Hello\r\n\r\nAsk **Room 12** for a token. <script>alert(1)</script>\r\n",
);
const GAMES = {
  arena: {
    url: await serve("arena", "--bot rusher --bot turtle --set hp=4 --title <Cup> --intro welcome.md"),
    rules: "Each has 4 hp",
    seen: "observation.tick",
  },
  nim: { url: await serve("nim", "--set stones=17 --game", NIM), rules: "17", seen: "observation.left" },
};
const LANGUAGES = {
  JavaScript: { broken: "let = ;", crash: 'throw new Error("oops");' },
  Python: { broken: "def (", crash: 'raise ValueError("oops")' },
};

/**
 * Types a new line at the end of the draft, and gives its number.
 * @param {Page} page
 * @param {string} text
 */
async function appendLine(page, text) {
  await page.getByRole("textbox", { name: "Your bot's code" }).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
  return Number(await page.locator(".cm-lineNumbers .cm-gutterElement").last().textContent());
}

/** @param {Page} page */
async function eraseLine(page) {
  await page.getByRole("button", { name: "Go to line" }).click();
  await page.keyboard.press("Shift+End");
  await page.keyboard.press("Delete");
}

/**
 * @param {Page} page
 * @param {string} token
 */
async function signIn(page, token) {
  await page.getByLabel("token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.locator(".sign-in").waitFor({ state: "detached" });
}

for (const [game, { url, rules, seen }] of Object.entries(GAMES)) {
  for (const [language, { broken, crash }] of Object.entries(LANGUAGES)) {
    test(`with only a token, a team gets from the first page to a rank: ${game}, ${language}`, async () => {
      const { token } = bout(`token add ${language} --data ${game}`);
      const page = await browser.newPage({ reducedMotion: "reduce" });
      const troubles = troublesOf(page);
      await page.goto(url);
      await page.getByRole("slider").waitFor();
      await page.getByRole("link", { name: "Read the rules" }).click();
      await page.getByText(rules).first().waitFor();
      await page.getByRole("heading", { name: "Fuel" }).waitFor();
      await page.getByRole("link", { name: "the playground" }).click();
      await signIn(page, token);
      await page.getByLabel("Language").selectOption({ label: language });

      const line = await appendLine(page, broken);
      await page.reload();
      await page.getByRole("button", { name: "Run" }).click();
      await shows(page, ".messages", `Go to line ${line}`);
      await eraseLine(page);
      await appendLine(page, crash);
      await page.keyboard.press("Control+Enter");
      await page.locator(".messages").getByText("oops").waitFor();
      assert.equal(
        await page
          .locator(".cm-lintRange-error")
          .allTextContents()
          .then((it) => it.join("")),
        crash,
      );
      await eraseLine(page);

      await page.getByRole("button", { name: "Run" }).click();
      await page
        .locator(".messages")
        .getByText(/ won \(|Drawn/)
        .waitFor();
      await page.getByRole("slider").fill("1");
      await shows(page, ".calls", seen);
      await page.getByText(/Your bot beats \d of \d house bots/).waitFor();

      await page.getByRole("button", { name: "Enter this bot" }).click();
      await page.getByRole("link", { name: "your team's page" }).click();
      await shows(page, "h1", language);
      await shows(page, ".facts", "Rank");
      const { standings } = await (await fetch(`${url}/api/season`)).json();
      const own = standings.find((/** @type {any} */ bot) => bot.name === `${language}@1`);
      const rank = 1 + standings.filter((/** @type {any} */ bot) => bot.rating > own.rating).length;
      await shows(page, ".facts", `${rank} of ${standings.length}`);
      assert.deepEqual(troubles, []);
      await page.close();
    });
  }
}

test("a rank is provisional while matches are left, and settles without a reload", async () => {
  const url = await serve("slow", "--bot rusher --bot turtle");
  const { token } = bout("token add snails --data slow");
  const page = await browser.newPage();
  const troubles = troublesOf(page);
  await page.goto(`${url}/team`);
  await signIn(page, token);
  await page.evaluate("window.isSamePage = true");
  const body = "export default () => { for (let i = 0; i < 20000; i++); return { cmd: 'wait' }; }";
  await fetch(`${url}/api/entries`, { method: "POST", headers: { authorization: `Bearer ${token}` }, body });
  const early = await (await page.request.get(`${url}/team`)).text();
  // The page gets this early answer until the test has seen it, however fast the matches are.
  await page.route("**/team", (route) => route.fulfill({ contentType: "text/html", body: early }));
  await shows(page, ".facts", "Provisional rank");
  await page.unroute("**/team");
  await settle(url);
  await shows(page, ".facts", "3 of 3");
  await shows(page, ".facts", "Rank");
  assert.ok(await page.evaluate("window.isSamePage"));
  assert.deepEqual(troubles, []);
});

test("the first page has the organiser's words as text, and a match that plays", async () => {
  const page = await browser.newPage();
  const troubles = troublesOf(page);
  await page.goto(GAMES.arena.url);
  await shows(page, "h1", "<Cup>");
  await shows(page, "strong", "Room 12");
  await page.getByText("<script>alert(1)</script>").waitFor();
  await page.locator(".position", { hasText: "tick" }).waitFor();
  await page.getByRole("link", { name: "Use your own tools" }).click();
  await shows(page, ".code", `bout submit mybot --server ${GAMES.arena.url} --token TOKEN`);
  assert.deepEqual(troubles, []);
});

test("the playground is accessible on a desktop and on a phone, and a level leads to a loss", async () => {
  const url = await play();
  for (const options of [{ viewport: { width: 1400, height: 900 } }, PHONE]) {
    const page = await browser.newPage({ ...options, reducedMotion: "reduce" });
    const troubles = troublesOf(page);
    await page.goto(url);
    await page.getByRole("button", { name: "Run" }).click();
    await page.getByRole("listitem").filter({ hasText: "random" }).getByText("beaten").waitFor();
    await page.getByRole("button", { name: "Watch a loss against cadence" }).click();
    await page.locator(".messages").getByText("cadence won").waitFor();
    assert.equal(await page.getByRole("button", { name: "Enter this bot" }).count(), 0);
    await readsWell(page);
    assert.deepEqual(troubles, []);
  }
});

test("a folder plays again on every save, at the step that is being watched", async () => {
  bout("new saved --lang c --game arena");
  const [file, url] = [scratchPath("saved/bot.c"), await play("saved")];
  const source = readFileSync(file, "utf8");
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const troubles = troublesOf(page);
  await page.goto(url);
  await page.getByRole("slider").fill("7");
  writeFileSync(file, `${source}\nnot C`);
  await page.locator(".messages").getByText("bot.c:").waitFor();
  writeFileSync(
    file,
    `${source}\n#include <stdio.h>\n__attribute__((constructor)) static void greet(void) { puts("saved again"); }`,
  );
  await page.getByText("saved again").waitFor();
  assert.equal(await page.textContent(".position"), "tick 6");
  assert.deepEqual(troubles, []);
});

test("in Firefox, a team signs in, edits, runs and enters a bot", async (context) => {
  const firefox = await launchFirefox();
  context.after(() => firefox.close());
  const page = await firefox.newPage({ colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null });
  page.setDefaultTimeout(PATIENCE);
  await page.goto(`${GAMES.arena.url}/playground`);
  await signIn(page, bout("token add foxes --data arena").token);
  await page.getByRole("textbox", { name: "Your bot's code" }).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("console.log(6 * 7001);");
  await page.getByRole("button", { name: "Run" }).click();
  await page.locator(".log").getByText("42006").waitFor();
  await page.getByRole("button", { name: "Enter this bot" }).click();
  await page.getByRole("link", { name: "your team's page" }).click();
  await shows(page, ".facts", "Rank");
});
