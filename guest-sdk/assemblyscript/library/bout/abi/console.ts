// The standard library's console, writing to the bot's log.

import { log as logLine } from "../host";

// Made on first use: this file loads before the collector is set up, and an object made then would corrupt its lists.
let started: Map<string, f64> | null = null;

function timers(): Map<string, f64> {
  if (!started) started = new Map();
  return started!;
}

export namespace console {
  export function log(message: string = ""): void {
    logLine(message);
  }

  export function debug(message: string = ""): void {
    logLine(message);
  }

  export function info(message: string = ""): void {
    logLine(message);
  }

  export function warn(message: string = ""): void {
    logLine(message);
  }

  export function error(message: string = ""): void {
    logLine(message);
  }

  export function assert<T>(condition: T, message: string = ""): void {
    if (!condition) logLine(`Assertion failed: ${message}`);
  }

  export function time(label: string = "default"): void {
    timers().set(label, performance.now());
  }

  export function timeLog(label: string = "default"): void {
    const known = timers().has(label);
    logLine(known ? `${label}: ${performance.now() - timers().get(label)} ms` : `${label}: no such timer`);
  }

  export function timeEnd(label: string = "default"): void {
    timeLog(label);
    timers().delete(label);
  }
}
