// What the test bot does under each value of the rule `damage`, every tick.

import { Bot, Command, Observation, Rules } from "bout/arena";
import { fuelLeft, log } from "bout/host";
import { checkHelpers } from "./helpers";

const drawnAtLoad = Math.random();

export class Trickster implements Bot {
  constructor(private readonly rules: Rules) {}

  observe(_: Observation): Command {
    const trick = this.rules.damage;
    if (trick == 2) printEveryWay();
    if (trick == 3) giveUp();
    if (trick == 4) draw();
    if (trick == 5) console.log(`depth ${descend(this.rules.hp * 1000)}`);
    if (trick == 6) log("€".repeat(30_000));
    if (trick == 7) console.log(fuelLeft().toString());
    if (trick == 8) allocate(false);
    if (trick == 9) allocate(true);
    if (trick == 10) checkHelpers();
    if (trick == 11) readClocks();
    if (trick == 12) console.log(`depth ${this.descend(this.rules.hp * 1000)}`);
    if (trick == 13) descendHolding("a", "b", "c", "d", "e", "f", "g", "h");
    return Command.wait();
  }

  private descend(depth: i32): i32 {
    return depth == 0 ? 0 : this.descend(depth - 1) + 1;
  }
}

function printEveryWay(): void {
  console.log("log é😀");
  console.debug("debug");
  console.info("info");
  console.warn("warn");
  console.error("error");
  console.assert(true, "unseen");
  console.assert(false, "seen");
  trace("trace", 2, 1.5, 2);
  log(`broken ${String.fromCharCode(0xd800)} text`);
}

function giveUp(): void {
  throw new Error("out of ideas");
}

function draw(): void {
  const bytes = new Uint8Array(9);
  crypto.getRandomValues(bytes);
  console.log(drawnAtLoad.toString());
  console.log(Math.random().toString());
  console.log(bytes.join());
}

function descend(depth: i32): i32 {
  return depth == 0 ? 0 : descend(depth - 1) + 1;
}

function descendHolding(a: string, b: string, c: string, d: string, e: string, f: string, g: string, h: string): i32 {
  return descendHolding(b, c, d, e, f, g, h, a) + 1;
}

/** 32 MiB in one call. */
function allocate(keep: bool): void {
  const kept: Uint8Array[] = [];
  for (let i = 0; i < 512; i++) {
    const block = new Uint8Array(64 * 1024);
    if (keep) kept.push(block);
  }
  console.log("allocated");
}

function readClocks(): void {
  const before = performance.now();
  console.time("work");
  console.timeEnd("work");
  assert(performance.now() > before && new Date(Date.now()).getUTCFullYear() == 2000);
  console.log(new Date(Date.UTC(2000, 0, 2)).toISOString());
  console.log(Date.fromString("2000-01-02").getTime().toString());
}
