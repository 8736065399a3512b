// Measures how long the report of 100 bots and 103,950 matches takes to open: until its viewer is drawn.

import { statSync } from "node:fs";
import { crowdReport } from "./bout.js";
import { launch, open } from "./browser.js";

const file = process.argv[2] ?? crowdReport(21);
console.log(`${statSync(file).size.toLocaleString("en")} bytes`);
const browser = await launch();
/** @returns {Promise<number>} */
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
for (let run = 0; run < 5; run++) {
  const { page } = await open(browser, file);
  await page.waitForFunction(() => document.querySelector(".viewer"));
  const opened = await page.evaluate(nextFrame);
  await page.evaluate(() => document.querySelector(".wins")?.scrollIntoView());
  await page.evaluate(nextFrame);
  const scrolled = await page.evaluate(nextFrame);
  console.log(`open in ${opened.toFixed(0)} ms; scrolled to the win table by ${scrolled.toFixed(0)} ms`);
  await page.close();
}
await browser.close();
