// The arena: a duel on a square grid. Both bots choose at the same time, one command per tick.

import { DIRECTIONS } from "./cells.js";

export { DIRECTIONS, directionTo, distance, opposite } from "./cells.js";
export { Distances } from "./distances.js";
export { Grid } from "./grid.js";

/** @typedef {import("./cells.js").Cell} Cell */
/** @typedef {import("./cells.js").Direction} Direction */

/**
 * A command as an observation reports it.
 * @typedef {{ tag: "wait" | "guard", val: null } | { tag: "move" | "dash" | "strike", val: Direction }} Played
 */

/**
 * What `observe` returns, such as `"guard"`, `["move", "east"]` or `{ tag: "move", val: "east" }`.
 * @typedef {Played | "wait" | "guard" | { tag: "wait" | "guard" } | readonly ["move" | "dash" | "strike", Direction]} Command
 */

/**
 * The energy that each command takes. Waiting is free.
 * @typedef {{ move: number, dash: number, strike: number, guard: number }} Costs
 */

/**
 * The parameters of a match.
 * @typedef {object} Rules
 * @property {number} size The number of cells along a side.
 * @property {number} tickLimit After this many ticks, the bot with more hp wins.
 * @property {number} hp The hp that each bot starts with.
 * @property {number} damage The hp that a hit removes.
 * @property {number} energyMax The most energy that a bot can have. Each bot starts with it.
 * @property {number} energyRegen The energy regained on each tick, before the command is paid for.
 * @property {number} dashDistance The number of cells that a dash covers.
 * @property {Costs} cost
 */

/**
 * The argument of `start`.
 * @typedef {object} Setup
 * @property {bigint} seed This bot's own seed. It tells nothing about the foe's.
 * @property {Rules} rules
 * @property {boolean[]} walls Row by row: the cell (x, y) is at `y * size + x`.
 */

/**
 * One of the two bots. The helpers accept it wherever they take a cell.
 * @typedef {object} Fighter
 * @property {number} x
 * @property {number} y
 * @property {number} hp
 * @property {number} energy The energy that it can spend on this tick.
 * @property {Played | null} last What it played on the last tick. It is null on the first.
 */

/**
 * The argument of `observe`.
 * @typedef {object} Observation
 * @property {number} tick Ticks are numbered from 0.
 * @property {Fighter} me
 * @property {Fighter} foe
 */

/**
 * The `standard` preset, for tests. In a match, use `setup.rules`.
 * @type {Readonly<Rules>}
 */
export const STANDARD_RULES = Object.freeze({
  size: 15,
  tickLimit: 200,
  hp: 3,
  damage: 1,
  energyMax: 5,
  energyRegen: 1,
  dashDistance: 2,
  cost: Object.freeze({ move: 0, dash: 1, strike: 2, guard: 2 }),
});

/** @type {Played} */
const WAIT = Object.freeze({ tag: "wait", val: null });

/**
 * The command to move one cell, or to wait if there is no direction.
 * @param {Direction | null | undefined} direction
 * @returns {Played}
 */
export function move(direction) {
  return direction ? { tag: "move", val: direction } : WAIT;
}

/**
 * The command to move `dashDistance` cells, or to wait if there is no direction.
 * @param {Direction | null | undefined} direction
 * @returns {Played}
 */
export function dash(direction) {
  return direction ? { tag: "dash", val: direction } : WAIT;
}

/**
 * The command to hit the next cell after both bots have moved, or to wait if there is no direction.
 * @param {Direction | null | undefined} direction
 * @returns {Played}
 */
export function strike(direction) {
  return direction ? { tag: "strike", val: direction } : WAIT;
}

/**
 * All 14 commands.
 * @type {readonly Played[]}
 */
export const COMMANDS = Object.freeze([
  WAIT,
  Object.freeze({ tag: "guard", val: null }),
  ...[move, dash, strike].flatMap((aim) => DIRECTIONS.map((direction) => Object.freeze(aim(direction)))),
]);

/**
 * The energy that `command` takes.
 * @param {Rules} rules
 * @param {Command} command
 * @returns {number}
 */
export function costOf(rules, command) {
  const parts = /** @type {{ tag?: string, 0?: string } | undefined} */ (command);
  const tag = typeof command === "string" ? command : (parts?.tag ?? parts?.[0]);
  if (tag === "wait") return 0;
  const cost = rules.cost[/** @type {keyof Costs} */ (tag)];
  if (typeof cost === "number") return cost;
  throw new TypeError(
    `${JSON.stringify(command)} is not a command; use "wait", "guard", or a pair such as ["move", "east"]`,
  );
}

/**
 * Whether `fighter` has the energy for `command`. Without it, the command is a violation.
 * @param {Rules} rules
 * @param {Fighter} fighter
 * @param {Command} command
 */
export function affords(rules, fighter, command) {
  return fighter.energy >= costOf(rules, command);
}
