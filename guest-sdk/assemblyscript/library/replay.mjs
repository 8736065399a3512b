// Runs this bot in Node.js on the calls of a recorded match, so that a debugger can follow it. In the bot's folder:
//
//   node --inspect-brk bout-sdk/replay.mjs FILE [STEP]
//
// `bout rerun --calls FILE` writes the file. A debugger pauses just before the first call of STEP, which is 0 by default.
// Each answer is printed as a line of JSON, and the bot's log goes to stderr.

import { readAnswer, toArguments } from "./replay/abi.mjs";
import { compileBot, gameOfBot } from "./replay/build.mjs";
import { readCalls } from "./replay/calls.mjs";
import { Host } from "./replay/host.mjs";

function prepare() {
  const [file, step = "0", ...others] = process.argv.slice(2);
  try {
    if (!file || !/^\d+$/.test(step) || others.length) throw new Error("usage: node bout-sdk/replay.mjs FILE [STEP]");
    const game = gameOfBot();
    return { match: readCalls(file, game), module: compileBot(game), pauseStep: Number(step) };
  } catch (error) {
    console.error(error.message);
    process.exit(2);
  }
}

const { match, module, pauseStep } = prepare();
const pauseAt = match.calls.find((call) => call.step >= pauseStep);
let host = null;

for (const call of match.calls) {
  if (call.kind === "start") host = new Host(module, match, call.seed);
  // After a crash, the bot is not called until the match restarts it.
  if (!host) continue;
  // A global, for the condition of a breakpoint.
  globalThis.step = call.step;
  host.fuelLeft = call.allowance;
  const bot = host.exports;
  try {
    // biome-ignore lint/suspicious/noDebugger: the bot's sources are loaded now, so they can take breakpoints.
    if (call === pauseAt) debugger;
    if (call.kind === "start") {
      bot._initialize();
      bot.boutStart(...toArguments(bot, match.types.setup, call.value));
    } else {
      const result = bot.boutObserve(...toArguments(bot, match.types.observation, call.value));
      console.log(JSON.stringify({ step: call.step, command: readAnswer(bot, match.types.command, result) }));
    }
  } catch (error) {
    console.error(`the bot crashed in step ${call.step}: ${error.stack}`);
    process.exitCode = 1;
    host = null;
  }
}
