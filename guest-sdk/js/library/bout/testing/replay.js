// Runs a bot in Node.js on the calls of a recorded match, so that a debugger can follow it.

import { Rng } from "../rng.js";
import { meter, params } from "./mock.js";
import { readText, readValue } from "./words.js";

/** The step that `replay` is in, for a conditional breakpoint. */
export let step = 0;

/** Node.js runs a module once for each address, so every start gets a new one. */
let starts = 0;

/**
 * The types of Node.js are not installed in a bot's folder.
 * @param {string} name
 * @returns {Promise<any>}
 */
const load = (name) => import(name);

/**
 * Gives a bot the calls that `bout rerun --calls FILE` wrote, with that match's parameters, fuel and `Math.random`.
 * An exception in the bot is not caught.
 * @param {string} callsFile
 * @param {string} botFile Its main module. That is run again for each start, but the modules that it imports are not.
 * @returns {Promise<Map<number, unknown>>} The bot's answers, by step.
 */
export async function replay(callsFile, botFile) {
  const [{ readFileSync }, { pathToFileURL }] = await Promise.all([load("node:fs"), load("node:url")]);
  /** @type {string[]} */
  const [first = "", ...lines] = readFileSync(callsFile, "utf8").trim().split(/\r?\n/);
  if (!first.startsWith("bout-calls 1 ")) {
    throw new Error(
      `${callsFile} is not a file of calls that this SDK can read; \`bout rerun --calls FILE\` writes one`,
    );
  }
  const answers = new Map();
  const ownRandom = Math.random;
  let types;
  let bot;
  params.clear();
  try {
    for (const line of lines) {
      const words = line.split(" ").values();
      const next = () => words.next().value ?? "";
      const kind = next();
      if (kind === "types") types = JSON.parse(next());
      if (kind === "budget") Object.assign(meter, { fuel: Number(next()), bank: Number(next()) });
      if (kind === "param") params.set(readText(next()), readText(next()));
      if (kind === "start" || kind === "observe") [step, meter.left] = [Number(next()), Number(next())];
      if (kind === "start") {
        const rng = new Rng(BigInt(next()));
        Math.random = () => Number(rng.nextU64() >> 11n) / 2 ** 53;
        bot = await load(`${pathToFileURL(botFile)}?start=${starts++}`);
        bot.start?.(readValue(types.setup, next));
      }
      if (kind === "observe") answers.set(step, bot.observe(readValue(types.observation, next)));
    }
  } finally {
    Math.random = ownRandom;
  }
  return answers;
}
