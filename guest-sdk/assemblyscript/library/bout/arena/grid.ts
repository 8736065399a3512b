// The walls of a match, and the shortest paths round them. Fighters are no obstacle.

import { Cell, DIRECTIONS, Direction } from "./cell";

/** The longest side that the rules allow. */
export const MAX_SIZE = 64;

/** The walls of a match. Outside it counts as wall. */
export class Grid {
  // Bit x of row y is set if that cell is open, so a search takes a whole row in one step.
  private readonly rows: StaticArray<u64> = new StaticArray(MAX_SIZE);
  // Scratch space, so that `stepToward` makes no garbage. Row y is at y + 1, between two that stay dry.
  private readonly flood: StaticArray<u64> = new StaticArray(MAX_SIZE + 2);

  /** From its walls, row by row. A match's own is in its `Setup`. */
  constructor(
    /** The number of cells along a side. */
    readonly size: i32,
    walls: StaticArray<bool>,
  ) {
    assert(size > 0 && size <= MAX_SIZE && walls.length == size * size, "a grid is square, and 1 to 64 wide");
    for (let y = 0; y < size; y++) {
      let row: u64 = 0;
      for (let x = 0; x < size; x++) if (!unchecked(walls[y * size + x])) row |= column(x);
      this.rows[y] = row;
    }
  }

  /** Whether a cell is on the grid and no wall. */
  isOpen(cell: Cell): bool {
    return u32(cell.x | cell.y) < u32(MAX_SIZE) && (unchecked(this.rows[cell.y]) & column(cell.x)) != 0;
  }

  /** Where a dash of some cells ends; null if a wall is in the way. */
  dashLanding(from: Cell, direction: Direction, distance: i32): Cell | null {
    let at = from;
    for (let steps = 0; steps < distance; steps++) {
      at = at.step(direction);
      if (!this.isOpen(at)) return null;
    }
    return at;
  }

  /** The first step of a shortest path; of several, the first of N, S, E and W. Null if there is no path or no step. */
  stepToward(from: Cell, to: Cell): Direction | null {
    if (from == to || !this.isOpen(from) || !this.isOpen(to)) return null;
    // Walls are sparse, so there is mostly a path with no detour, which is much cheaper to find.
    const distance = from.distance(to);
    for (let i = 0; i < 4; i++) {
      const next = from.step(DIRECTIONS[i]);
      if (next.distance(to) < distance && this.isOpen(next) && this.joinsWithoutDetour(next, to)) return DIRECTIONS[i];
    }
    return this.stepByFlood(from, to);
  }

  /** Searches the whole grid, breadth first, from one cell. */
  distances(from: Cell): Distances {
    const size = this.size;
    const visits = new StaticArray<u16>(size * size);
    if (!this.isOpen(from)) return new Distances(this, visits);
    const queue = new StaticArray<Cell>(size * size);
    queue[0] = from;
    visits[from.y * size + from.x] = 1;
    for (let head = 0, tail = 1; head < tail; head++) {
      const at = unchecked(queue[head]);
      const count = unchecked(visits[at.y * size + at.x]) + 1;
      for (let i = 0; i < 4; i++) {
        const next = at.step(unchecked(DIRECTIONS[i]));
        const index = next.y * size + next.x;
        if (!this.isOpen(next) || unchecked(visits[index]) != 0) continue;
        unchecked((visits[index] = count));
        unchecked((queue[tail++] = next));
      }
    }
    return new Distances(this, visits);
  }

  /** Whether some path between two open cells is as short as it would be with no walls. */
  private joinsWithoutDetour(west: Cell, east: Cell): bool {
    if (west.x > east.x) return this.joinsWithoutDetour(east, west);
    const rows = this.rows;
    const down = east.y < west.y ? -1 : 1;
    let reached = column(west.x);
    for (let y = west.y; y != east.y + down; y += down) {
      const open = unchecked(rows[y]);
      reached &= open;
      // The sum's carry runs east from each reached cell until it meets a wall.
      reached |= ((open + reached) ^ open) & open;
    }
    return (reached & column(east.x)) != 0;
  }

  /** Floods from `to`, one step for all cells at once, until the flood is next to `from`. */
  private stepByFlood(from: Cell, to: Cell): Direction | null {
    const rows = this.rows;
    const flood = this.flood;
    memory.fill(changetype<usize>(flood), 0, (this.size + 2) * sizeof<u64>());
    flood[to.y + 1] = column(to.x);
    const here = column(from.x);
    let gained: u64 = 1;
    for (let steps = 1; gained != 0; steps++) {
      if (unchecked(flood[from.y]) & here) return Direction.North;
      if (unchecked(flood[from.y + 2]) & here) return Direction.South;
      if (unchecked(flood[from.y + 1]) & (here << 1)) return Direction.East;
      if (unchecked(flood[from.y + 1]) & (here >> 1)) return Direction.West;
      let above: u64 = 0;
      gained = 0;
      for (let y = max(to.y - steps, 0), bottom = min(to.y + steps, this.size - 1); y <= bottom; y++) {
        const before = unchecked(flood[y + 1]);
        const after = (before | (before << 1) | (before >> 1) | above | unchecked(flood[y + 2])) & unchecked(rows[y]);
        unchecked((flood[y + 1] = after));
        gained |= after ^ before;
        above = before;
      }
    }
    return null;
  }
}

/** The length of the shortest path from one cell to each of the others. */
export class Distances {
  constructor(
    private readonly grid: Grid,
    /** Counts the cells on the path, both ends included, so that 0 means no path. */
    private readonly visits: StaticArray<u16>,
  ) {}

  /** The steps to a cell; -1 if it is a wall or cut off. */
  to(cell: Cell): i32 {
    return this.grid.isOpen(cell) ? i32(this.visits[cell.y * this.grid.size + cell.x]) - 1 : -1;
  }
}

/** The bit of x in a row. */
function column(x: i32): u64 {
  return u64(1) << u64(x);
}
