// @ts-check
// Prints the seconds that bot.js takes for the calls in the given files. Reading them is not timed.

import { writeFileSync } from "node:fs";

/** @type {(name: string) => Promise<any>} */
const load = (name) => import(name);

const RECORDER = `const seen = [];
export const start = (setup) => globalThis.matches.push({ setup, seen });
export const observe = (observation) => seen.push(observation);`;

/** @type {{ setup: unknown, seen: unknown[] }[]} */
const matches = [];
Object.assign(globalThis, { matches });
writeFileSync("recorder.js", RECORDER);
const { replay } = await load("bout/testing");
for (const calls of process.argv.slice(2)) await replay(calls, "recorder.js");

// Each match gets a module of its own, as in bout.
const bots = await Promise.all(matches.map((_, number) => load(`./bot.js?match=${number}`)));
const started = performance.now();
matches.forEach(({ setup, seen }, number) => {
  bots[number].start(setup);
  for (const observation of seen) bots[number].observe(observation);
});
console.log((performance.now() - started) / 1000);
