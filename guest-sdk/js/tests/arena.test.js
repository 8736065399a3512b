// The arena's helpers against a plain cell-by-cell reference.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arena, Rng } from "bout";

/** @type {[arena.Direction, number, number][]} */
const STEPS = [
  ["north", 0, -1],
  ["south", 0, 1],
  ["east", 1, 0],
  ["west", -1, 0],
];

/** @param {arena.Cell} cell */
const key = ({ x, y }) => `${x},${y}`;

/** @type {(open: Set<string>, cell: arena.Cell) => (arena.Cell & { direction: arena.Direction })[]} */
const neighbours = (open, { x, y }) =>
  STEPS.map(([direction, dx, dy]) => ({ x: x + dx, y: y + dy, direction })).filter((cell) => open.has(key(cell)));

/** @type {(open: Set<string>, origin: arena.Cell) => Record<string, number>} */
function search(open, origin) {
  if (!open.has(key(origin))) return {};
  const steps = { [key(origin)]: 0 };
  const queue = [origin];
  for (const cell of queue) {
    for (const next of neighbours(open, cell).filter((next) => !(key(next) in steps))) {
      steps[key(next)] = steps[key(cell)] + 1;
      queue.push(next);
    }
  }
  return steps;
}

test("random grids match the reference", () => {
  const rng = new Rng(1);
  for (const size of [1, 3, 8, 15, 31, 32, 64]) {
    for (const percent of [0, 10, 30, 45]) {
      const walls = Array.from({ length: size * size }, () => rng.chance(percent, 100));
      const open = new Set(walls.flatMap((wall, at) => (wall ? [] : key({ x: at % size, y: Math.floor(at / size) }))));
      const grid = new arena.Grid(walls);
      const cells = Array.from({ length: 60 }, () => ({ x: rng.below(size + 2) - 1, y: rng.below(size + 2) - 1 }));
      for (const target of cells.slice(0, 8)) {
        const steps = search(open, target);
        for (const cell of cells) {
          const closer = neighbours(open, cell).find((next) => steps[key(next)] < steps[key(cell)]);
          assert.equal(grid.stepToward(cell, target), closer?.direction ?? null);
          assert.equal(grid.distances(target).to(cell), steps[key(cell)] ?? null);
        }
      }
      for (const cell of cells) {
        assert.equal(grid.isOpen(cell), open.has(key(cell)));
        assert.deepEqual(grid.neighbours(cell), neighbours(open, cell));
        for (const [way, dx, dy] of STEPS) {
          const path = [1, 2, 3].map((n) => ({ x: cell.x + dx * n, y: cell.y + dy * n }));
          assert.deepEqual(grid.step(cell, way), open.has(key(path[0])) ? path[0] : null);
          assert.deepEqual(grid.dashLanding(cell, way, 3), path.every((at) => open.has(key(at))) ? path[2] : null);
        }
      }
    }
  }
});

test("searches are cached up to a limit", () => {
  const grid = new arena.Grid(new Array(64 * 64).fill(false));
  const first = grid.distances({ x: 0, y: 0 });
  assert.equal(grid.distances({ x: 0, y: 0 }), first);
  for (let x = 0; x < 64; x++) grid.distances({ x, y: 1 });
  assert.notEqual(grid.distances({ x: 0, y: 0 }), first);
  assert.equal(first.to({ x: 63, y: 63 }), 126);
});

test("a picture makes a grid", () => {
  assert.equal(arena.Grid.fromRows([".#.", "...", "..."]).stepToward({ x: 0, y: 0 }, { x: 2, y: 0 }), "south");
});

test("directions", () => {
  assert.deepEqual(arena.DIRECTIONS.map(arena.opposite), ["south", "north", "west", "east"]);
  /** @type {(dx: number, dy: number) => arena.Direction | null} */
  const toward = (dx, dy) => arena.directionTo({ x: 5, y: 5 }, { x: 5 + dx, y: 5 + dy });
  for (const [way, dx, dy] of STEPS) assert.equal(toward(dx, dy), way);
  assert.deepEqual([toward(0, 0), toward(1, 1), toward(2, 0)], [null, null, null]);
});

test("every command has its cost, in every form", () => {
  const rules = { ...arena.STANDARD_RULES, cost: { move: 1, dash: 2, strike: 3, guard: 4 } };
  const costs = arena.COMMANDS.map((command) => arena.costOf(rules, command));
  assert.deepEqual(costs, [0, 4, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]);
  const fighter = { x: 0, y: 0, hp: 1, energy: 3, last: null };
  assert.equal(arena.costOf(rules, ["strike", "east"]), 3);
  assert.equal(arena.affords(rules, fighter, arena.strike("east")), true);
  assert.equal(arena.affords(rules, fighter, "guard"), false);
});

test("no direction is a wait", () => {
  for (const aim of [arena.move, arena.dash, arena.strike]) assert.deepEqual(aim(null), { tag: "wait", val: null });
});

test("mistakes are named", () => {
  assert.throws(() => new arena.Grid(new Array(15).fill(false)), /15 cells do not make a square/);
  assert.throws(() => arena.Grid.fromRows(["...", "."]), /not square/);
  // @ts-expect-error
  assert.throws(() => arena.opposite("N"), /"N" is not a direction/);
  // @ts-expect-error
  assert.throws(() => arena.costOf(arena.STANDARD_RULES, "jump"), /"jump" is not a command/);
});
