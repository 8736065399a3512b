// Takes the pictures of the docs and the example games from real reports.

import { join } from "node:path";
import { bout, CHECKOUT, scratchPath } from "./bout.js";
import { launch, open } from "./browser.js";
import { PATIENCE, play } from "./servers.js";

const browser = await launch();
const picture = (/** @type {string} */ name) => join(CHECKOUT, "docs/pictures", `${name}.png`);
const screen = { viewport: { width: 1100, height: 1240 }, reducedMotion: /** @type {const} */ ("reduce") };

bout("league --out arena");
bout("report arena --verify");
const { page } = await open(browser, scratchPath("arena/report.html"), screen);
await page.waitForSelector(".viewer");
const cycles = await page.locator(".cycles").boundingBox();
const clip = { x: 0, y: 0, width: 1100, height: (cycles?.y ?? 0) + (cycles?.height ?? 0) + 24 };
await page.screenshot({ path: picture("report"), fullPage: true, clip });

for (const [game, bots, colorScheme] of /** @type {const} */ ([
  ["arena", "sniper trapper", "light"],
  ["baseball", "level3 filter-high", "dark"],
])) {
  bout(`match ${bots} --game ${game} --out ${game}.json`);
  const { page } = await open(browser, scratchPath(bout(`report ${game}.json`).path), { ...screen, colorScheme });
  await page.getByLabel("To the end").click();
  const telling = page.locator(".board:has(.burst):not(:has(.down)), .guesses li:nth-child(5) .quiet");
  for (let steps = 0; steps < 200 && (await telling.count()) === 0; steps++) await page.getByLabel("Step back").click();
  await page.mouse.move(0, 0);
  await page.locator(".viewer").screenshot({ path: picture(`viewer-${game}`) });
}

const playground = await browser.newPage({ ...screen, viewport: { width: 1360, height: 1160 } });
await playground.goto(await play());
await playground.getByLabel("Language").selectOption("python");
await playground.getByLabel("Against").selectOption("rusher");
await playground.getByRole("button", { name: "Run" }).click();
await playground.getByText("Your bot beats").waitFor({ timeout: PATIENCE });
await playground.locator(".editor").evaluate((editor) => editor.style.setProperty("height", "36rem"));
await playground.getByRole("slider").fill("9");
await playground.getByRole("slider").blur();
await playground.screenshot({ path: picture("playground") });

// Each picture shows a match when this part of it is over.
for (const [game, bots, part] of /** @type {const} */ ([
  ["connect-four", "blocker searcher", 1],
  ["light-cycles", "territory dodger territory dodger", 0.6],
  ["kuhn-poker", "equilibrium learner", 0.3],
])) {
  const folder = join(CHECKOUT, "examples/games", game);
  const { steps } = bout(`match ${bots} --out ${game}.json --game`, folder);
  const file = scratchPath(bout(`report ${game}.json --game`, folder).path);
  const { page } = await open(browser, file, { ...screen, viewport: { width: 820, height: 840 } });
  await page.getByRole("slider").fill(String(Math.round(part * steps.length)));
  await page.locator(".stage").screenshot({ path: join(folder, "picture.png") });
}
await browser.close();
