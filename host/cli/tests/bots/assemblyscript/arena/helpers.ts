// The SDK's helpers against known figures and plain definitions. A failed assertion is a crash.

import { Cell, DIRECTIONS, Direction, Grid } from "bout/arena";
import { NO_CODE, Rules, Score, Scored } from "bout/baseball";
import { Rng } from "bout/rng";

export function checkHelpers(): void {
  checkRng();
  checkPaths();
  checkDash();
  checkValues();
  checkCodes(3, 720);
  checkCodes(4, 5040);
  checkFirstSplit();
  console.log("the helpers hold");
}

function checkRng(): void {
  const rng = new Rng(0);
  assert(rng.nextU64() == 0xe220a8397b1dcdaf);
  // The next draws begin 0x6e78, 0x06c4, 0xf88b, 0x1b39 and 0x53cb.
  assert(rng.below(720) == 310);
  const items = [0, 1, 2, 3];
  rng.shuffle(items);
  assert(items.join() == "1,3,2,0");
  assert(rng.pick(items) == 3);
}

function checkPaths(): void {
  const rng = new Rng(1);
  const sizes = [1, 3, 15, 64];
  for (let s = 0; s < sizes.length; s++) {
    const size = sizes[s];
    for (let density = 0; density < 5; density++) {
      const walls = new StaticArray<bool>(size * size);
      for (let i = 0; i < walls.length; i++) walls[i] = rng.chance(density, 10);
      checkPathsTo(new Grid(size, walls), Cell.at(rng.below(size), rng.below(size)));
    }
  }
}

function checkPathsTo(grid: Grid, to: Cell): void {
  const distances = grid.distances(to);
  for (let y = -1; y <= grid.size; y++) {
    for (let x = -1; x <= grid.size; x++) {
      const from = Cell.at(x, y);
      let steps = from == to && grid.isOpen(to) ? 0 : -1;
      let way: Direction | null = null;
      for (let i = 0; i < 4 && grid.isOpen(from); i++) {
        const next = from.step(DIRECTIONS[i]);
        assert(next.directionTo(from) == DIRECTIONS[i].opposite);
        const beyond = distances.to(next);
        if (beyond < 0 || (steps >= 0 && beyond + 1 >= steps)) continue;
        steps = beyond + 1;
        way = DIRECTIONS[i];
      }
      assert(distances.to(from) == steps);
      assert(grid.stepToward(from, to) == way);
    }
  }
}

function checkDash(): void {
  const grid = new Grid(3, [false, true, false, false, false, false, false, false, false]);
  const corner = Cell.at(0, 0);
  const landing = grid.dashLanding(corner, Direction.South, 2);
  assert(landing == Cell.at(0, 2));
  assert(!grid.dashLanding(corner, Direction.East, 2) && !grid.dashLanding(corner, Direction.North, 2));
}

function checkValues(): void {
  const visits = new Map<Cell, Direction>();
  visits.set(Cell.at(-1, 0), Direction.West);
  assert(visits.get(Cell.at(0, 0).step(Direction.West)) == Direction.West && !visits.has(Cell.at(0, -1)));
  assert(`${[Cell.at(-1, 2), Cell.at(3, -4)]} ${Score.of(1, 2)}` == "(-1, 2),(3, -4) 1S2B");
}

function checkCodes(digits: i32, count: i32): void {
  const rules = new Rules(digits, 1, 1);
  const all = rules.allCodes();
  let found = 0;
  for (let number = NO_CODE; number < 0x11000; number++) {
    if (rules.isCode(number)) assert(all[found++] == number);
  }
  assert(found == count && all.length == count);
}

function checkFirstSplit(): void {
  const rules = new Rules(3, 1, 1);
  const all = rules.allCodes();
  const counts = new Array<i32>(13);
  for (let i = 0; i < all.length; i++) {
    const score = rules.score(12, all[i]);
    const clue = new Scored(12, Score.of(1, 1));
    assert(rules.fits(all[i], clue) == (score == Score.of(1, 1)));
    counts[score.strikes * 4 + score.balls]++;
  }
  assert(counts.join() == "210,252,63,2,126,42,3,0,21,0,0,0,1");
}
