// The standard library's console, writing to the bot's log.

import { log as logLine } from "../host";

// A static field is made only in a bot that uses it.
class Timers {
  static readonly started: Map<string, f64> = new Map();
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
    Timers.started.set(label, performance.now());
  }

  export function timeLog(label: string = "default"): void {
    const known = Timers.started.has(label);
    logLine(known ? `${label}: ${performance.now() - Timers.started.get(label)} ms` : `${label}: no such timer`);
  }

  export function timeEnd(label: string = "default"): void {
    timeLog(label);
    Timers.started.delete(label);
  }
}
