// Measures how long a report takes to open: until its viewer is drawn. The argument is a report's file, or "--large" for
// 5,000 bots and 500,000 matches. Without one it is 100 bots and 103,950 matches.

import { statSync } from "node:fs";
import { crowdReport } from "./bout.js";
import { launch, open } from "./browser.js";

const given = process.argv[2] ?? crowdReport(100, "--per-pair 21");
const file = given === "--large" ? crowdReport(5000, "--pairings 20 --per-pair 10") : given;
console.log(`${statSync(file).size.toLocaleString("en")} bytes`);
const browser = await launch();
/** @returns {Promise<number>} */
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
for (let run = 0; run < 5; run++) {
  const { page } = await open(browser, file);
  await page.waitForFunction(() => document.querySelector(".viewer"));
  const opened = await page.evaluate(nextFrame);
  await page.evaluate(() => document.querySelector(".wins, .matches")?.scrollIntoView());
  await page.evaluate(nextFrame);
  const scrolled = await page.evaluate(nextFrame);
  console.log(`open in ${opened.toFixed(0)} ms; scrolled to the win table or the matches by ${scrolled.toFixed(0)} ms`);
  await page.close();
}
await browser.close();
