// The library for bout's module scripts: fuel, parameters, drawing, random numbers, and helpers for the built-in games.
// A bot is a module that exports `observe(seen)`, and optionally `start(setup)`. `console.log` writes to its log.

export * as arena from "./arena.js";
export * as baseball from "./baseball.js";
export * as draw from "./draw.js";
export * from "./fuel.js";
export { param } from "./params.js";
export { Rng } from "./rng.js";
