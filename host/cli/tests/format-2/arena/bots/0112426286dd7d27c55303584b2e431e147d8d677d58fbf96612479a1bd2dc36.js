// trapper works out where the foe can stand on the next tick, and strikes such a cell before the foe is on it.
// Every language's trapper makes the same choices and draws, so their fuel can be compared.

import { arena } from "bout";

const { distance } = arena;

/** @type {arena.Rules} */
let rules;
/** @type {arena.Grid} */
let grid;
let dice = 0;
/** Where this bot stood one and two ticks ago. */
let oneAgo = { x: -1, y: -1 };
let twoAgo = oneAgo;

/** @param {arena.Setup} setup */
export function start(setup) {
  rules = setup.rules;
  grid = new arena.Grid(setup.walls);
  dice = Number(setup.seed & 0xffffffffn);
}

/** @type {(seen: arena.Observation) => arena.Command} */
export function observe({ tick, me, foe }) {
  const stuck = track(me);
  const atFoe = arena.directionTo(me, foe);
  if (atFoe) return fight(me, foe, atFoe);
  const apart = distance(me, foe);
  const trap = !stuck && apart <= rules.dashDistance + 1 && me.energy >= rules.cost.strike && chooseTrap(me, foe);
  if (trap) return arena.strike(trap);
  if (apart > 2) return walk(me, stuck ? pick(grid.neighbours(me)) : grid.stepToward(me, foe));
  const pressed = tick * 2 > rules.tickLimit && me.hp <= foe.hp;
  if (pressed || (me.energy >= rules.energyMax && foe.energy < rules.cost.strike)) {
    // The last step is random, or two such bots would block each other forever.
    const gaps = grid.neighbours(me).filter((cell) => distance(cell, foe) === 1);
    return walk(me, pick(gaps) ?? grid.stepToward(me, foe));
  }
  return "wait";
}

/**
 * Records this tick's cell, and returns whether walking has led nowhere: blocked, or back and forth.
 * @param {arena.Fighter} me
 */
function track(me) {
  const walked = me.last?.tag === "move" || me.last?.tag === "dash";
  const stuck = walked && (distance(me, oneAgo) === 0 || distance(me, twoAgo) === 0);
  twoAgo = oneAgo;
  oneAgo = me;
  return stuck;
}

/** @type {(me: arena.Fighter, way: arena.Direction | null) => arena.Command} */
function walk(me, way) {
  return me.energy >= rules.cost.move ? arena.move(way) : "wait";
}

/** @type {(me: arena.Fighter, foe: arena.Fighter, atFoe: arena.Direction) => arena.Command} */
function fight(me, foe, atFoe) {
  const armed = me.energy >= rules.cost.strike;
  const threatened = foe.energy >= rules.cost.strike;
  const hasOpening = !(threatened && foe.energy >= rules.cost.guard);
  if (armed && (hasOpening || (foe.last?.tag === "strike" && roll(5) < 4))) return arena.strike(atFoe);
  if (threatened && me.energy >= rules.cost.guard && roll(10) < 6) return "guard";
  return armed && me.energy >= rules.energyMax ? arena.strike(atFoe) : "wait";
}

/**
 * Where to strike in advance: always if the foe has one way in, and sometimes if it has several.
 * @type {(me: arena.Fighter, foe: arena.Fighter) => arena.Direction | null}
 */
function chooseTrap(me, foe) {
  const waysIn = grid.neighbours(me).filter((cell) => canReach(foe, cell));
  if (waysIn.length === 1) return waysIn[0].direction;
  return waysIn.length > 1 && roll(10) < 4 ? pick(waysIn) : null;
}

/** @type {(foe: arena.Fighter, cell: arena.Cell) => boolean} */
function canReach(foe, cell) {
  const steps = distance(foe, cell);
  if (steps === 1) return true;
  if (steps !== rules.dashDistance || foe.energy < rules.cost.dash) return false;
  return arena.DIRECTIONS.some((way) => distance(grid.dashLanding(foe, way, steps) ?? foe, cell) === 0);
}

/** @param {{ direction: arena.Direction }[]} neighbours */
function pick(neighbours) {
  return neighbours.length > 0 ? neighbours[roll(neighbours.length)].direction : null;
}

/**
 * SplitMix32 and not `Rng`, because the strategy is defined by these draws.
 * @param {number} sides
 */
function roll(sides) {
  dice = (dice + 0x9e3779b9) | 0;
  let bits = Math.imul(dice ^ (dice >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) % sides;
}
