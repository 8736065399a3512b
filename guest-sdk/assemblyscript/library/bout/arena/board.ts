// The walls, and the ways round them.

import { Cell, DIRECTIONS, Direction } from "./cell";

const DX: StaticArray<i32> = [0, 0, 1, -1];
const DY: StaticArray<i32> = [-1, 1, 0, 0];

/** The grid of one match. */
export class Board {
  // Scratch space, so that `firstStep` makes no garbage. The queue holds x + 256 y.
  private readonly queue: StaticArray<u16>;
  private readonly visits: StaticArray<u16>;
  private readonly first: StaticArray<u8>;

  constructor(
    /** The number of cells along one side. */
    readonly size: i32,
    /** Row by row. */
    private readonly walls: StaticArray<bool>,
  ) {
    assert(size < 256 && walls.length == size * size, "Board: needs size * size walls");
    this.queue = new StaticArray<u16>(walls.length);
    this.visits = new StaticArray<u16>(walls.length);
    this.first = new StaticArray<u8>(walls.length);
  }

  /** Whether a cell is on the board and no wall. Fighters do not count. */
  isOpen(cell: Cell): bool {
    return this.isOpenAt(cell.x, cell.y);
  }

  /** As `isOpen`, for loops that should make no `Cell`. */
  isOpenAt(x: i32, y: i32): bool {
    return inside(this.size, x, y) && !unchecked(this.walls[y * this.size + x]);
  }

  /** Where a dash of some cells ends; null if a wall is in the way. */
  dashLanding(from: Cell, direction: Direction, distance: i32): Cell | null {
    for (let steps = 1; steps <= distance; steps++) {
      if (!this.isOpenAt(from.x + steps * direction.dx, from.y + steps * direction.dy)) return null;
    }
    return new Cell(from.x + distance * direction.dx, from.y + distance * direction.dy);
  }

  /** The first step of a shortest path; among equals, the first of N, S, E, W. Null if there is no path, or no step. */
  firstStep(from: Cell, to: Cell): Direction | null {
    if (from.equals(to) || !this.isOpen(to)) return null;
    const goal = to.y * this.size + to.x;
    memory.fill(changetype<usize>(this.visits), 0, this.visits.length * sizeof<u16>());
    return this.search(from, goal, this.visits) ? DIRECTIONS[this.first[goal]] : null;
  }

  /** Searches the whole board, breadth first, from one cell. */
  distances(from: Cell): Distances {
    const visits = new StaticArray<u16>(this.walls.length);
    this.search(from, -1, visits);
    return new Distances(this.size, visits);
  }

  /** Fills `visits` and `first`, and stops with true on reaching the cell whose index is `goal`. */
  private search(from: Cell, goal: i32, visits: StaticArray<u16>): bool {
    if (!this.isOpen(from)) return false;
    const size = this.size;
    const walls = this.walls;
    const queue = this.queue;
    const first = this.first;
    visits[from.y * size + from.x] = 1;
    queue[0] = u16(from.x | (from.y << 8));
    for (let head = 0, tail = 1; head < tail; head++) {
      const packed: i32 = unchecked(queue[head]);
      const at = (packed >> 8) * size + (packed & 255);
      for (let way = 0; way < 4; way++) {
        const x = (packed & 255) + unchecked(DX[way]);
        const y = (packed >> 8) + unchecked(DY[way]);
        const next = y * size + x;
        if (!inside(size, x, y) || unchecked(walls[next]) || unchecked(visits[next])) continue;
        unchecked((visits[next] = visits[at] + 1));
        unchecked((first[next] = head == 0 ? u8(way) : first[at]));
        if (next == goal) return true;
        unchecked((queue[tail++] = u16(x | (y << 8))));
      }
    }
    return false;
  }
}

/** The length of the shortest path from one cell to each of the others. */
export class Distances {
  constructor(
    private readonly size: i32,
    /** The cells on the path, both ends included, so that 0 means no path. */
    private readonly visits: StaticArray<u16>,
  ) {}

  /** The steps to a cell; -1 if no path leads there. */
  to(cell: Cell): i32 {
    return inside(this.size, cell.x, cell.y) ? i32(this.visits[cell.y * this.size + cell.x]) - 1 : -1;
  }
}

function inside(size: i32, x: i32, y: i32): bool {
  return u32(x) < u32(size) && u32(y) < u32(size);
}
