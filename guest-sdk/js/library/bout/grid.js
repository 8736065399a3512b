// The arena's walls, and shortest paths around them. Fighters are not obstacles.

/** @import { Cell, Direction } from "./cells.js" */

import { offset } from "./cells.js";
import { Distances } from "./distances.js";

/** The cached searches cover at most this many cells in total, which keeps them to a few megabytes. */
const MAX_CACHED_CELLS = 2 ** 18;

/** The walls of a match. Make one in `start`, with `new Grid(setup.walls)`. Outside the grid counts as wall. */
export class Grid {
  /**
   * The number of cells along a side.
   * @readonly
   * @type {number}
   */
  size;
  #walls;
  /**
   * Bit x of row y is set if that cell is open.
   * @type {bigint[]}
   */
  #rows = [];
  /** All rows in one number, as `Distances` takes them. */
  #open = 0n;
  /** @type {Map<number, Distances>} */
  #searches = new Map();

  /** @param {readonly boolean[]} walls Row by row. */
  constructor(walls) {
    const size = Math.sqrt(walls.length);
    if (size === 0 || !Number.isInteger(size)) {
      throw new RangeError(`${walls.length} cells do not make a square grid; pass \`setup.walls\``);
    }
    this.size = size;
    this.#walls = walls.slice();
    const emptyRow = (1n << BigInt(size)) - 1n;
    for (let y = 0; y < size; y++) {
      let row = emptyRow;
      for (let x = 0; x < size; x++) if (walls[y * size + x]) row ^= 1n << BigInt(x);
      this.#rows.push(row);
      this.#open |= row << BigInt(y * (size + 1));
    }
  }

  /**
   * A grid from a picture in which `#` is a wall, for tests: `Grid.fromRows(["...", ".#.", "..."])`.
   * @param {readonly string[]} rows
   */
  static fromRows(rows) {
    if (rows.some((row) => row.length !== rows.length)) {
      throw new RangeError(`the picture is not square; give each of its ${rows.length} rows ${rows.length} characters`);
    }
    return new Grid(Array.from(rows.join(""), (cell) => cell === "#"));
  }

  /**
   * Whether `cell` is on the grid and is not a wall.
   * @param {Cell} cell
   */
  isOpen(cell) {
    return this.#isOpen(cell.x, cell.y);
  }

  /**
   * Where a move ends, or null if a wall is in the way.
   * @param {Cell} origin
   * @param {Direction} direction
   */
  step(origin, direction) {
    return this.dashLanding(origin, direction, 1);
  }

  /**
   * Where a dash of `distance` cells ends, or null if a wall is in the way.
   * @param {Cell} origin
   * @param {Direction} direction
   * @param {number} distance
   * @returns {Cell | null}
   */
  dashLanding(origin, direction, distance) {
    const { dx, dy } = offset(direction);
    let { x, y } = origin;
    for (let left = distance; left > 0; left--) {
      x += dx;
      y += dy;
      if (!this.#isOpen(x, y)) return null;
    }
    return { x, y };
  }

  /**
   * The open cells next to `cell`, each with its direction, in the order of `DIRECTIONS`.
   * @param {Cell} cell
   */
  neighbours(cell) {
    const { x, y } = cell;
    /** @type {(Cell & { readonly direction: Direction })[]} */
    const found = [];
    if (this.#isOpen(x, y - 1)) found.push({ x, y: y - 1, direction: "north" });
    if (this.#isOpen(x, y + 1)) found.push({ x, y: y + 1, direction: "south" });
    if (this.#isOpen(x + 1, y)) found.push({ x: x + 1, y, direction: "east" });
    if (this.#isOpen(x - 1, y)) found.push({ x: x - 1, y, direction: "west" });
    return found;
  }

  /**
   * The number of steps from `origin` to every cell: `grid.distances(seen.foe).to(seen.me)`.
   * @param {Cell} origin
   */
  distances(origin) {
    // Nothing can be reached from a wall, so all walls share one search.
    const key = this.isOpen(origin) ? origin.y * this.size + origin.x : -1;
    let found = this.#searches.get(key);
    if (!found) {
      if (this.#searches.size * this.#walls.length >= MAX_CACHED_CELLS) this.#searches.clear();
      found = new Distances(this.size, this.#open, origin);
      this.#searches.set(key, found);
    }
    return found;
  }

  /**
   * The first step of a shortest path. If there are several, it is the first of them in `DIRECTIONS`.
   * It is null if the two cells are the same, or if there is no path.
   * @param {Cell} origin
   * @param {Cell} target
   * @returns {Direction | null}
   */
  stepToward(origin, target) {
    const { x, y } = origin;
    const { x: toX, y: toY } = target;
    if ((x === toX && y === toY) || !this.#isOpen(x, y) || !this.#isOpen(toX, toY)) return null;
    // Walls are sparse, so there is usually a path with no detour, which is cheaper to find.
    if (y !== toY && this.#joinsWithoutDetour(x, toY < y ? y - 1 : y + 1, toX, toY)) return toY < y ? "north" : "south";
    if (x !== toX && this.#joinsWithoutDetour(toX < x ? x - 1 : x + 1, y, toX, toY)) return toX < x ? "west" : "east";
    const fromTarget = this.distances(target);
    const steps = fromTarget.to(origin);
    if (steps === null) return null;
    return this.neighbours(origin).find((cell) => fromTarget.to(cell) === steps - 1)?.direction ?? null;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #isOpen(x, y) {
    const size = this.size;
    return x >= 0 && x < size && y >= 0 && y < size && !this.#walls[y * size + x];
  }

  /**
   * Whether some path between two cells of the grid is as short as it would be with no walls.
   * @param {number} x
   * @param {number} y
   * @param {number} toX
   * @param {number} toY
   * @returns {boolean}
   */
  #joinsWithoutDetour(x, y, toX, toY) {
    if (x > toX) return this.#joinsWithoutDetour(toX, toY, x, y);
    const rows = this.#rows;
    const dy = y <= toY ? 1 : -1;
    let reached = 1n << BigInt(x);
    for (let at = y; reached; at += dy) {
      const row = rows[at];
      reached &= row;
      // The sum's carry runs east from each reached cell until it meets a wall.
      reached |= ((row + reached) ^ row) & row;
      if (at === toY) break;
    }
    return ((reached >> BigInt(toX)) & 1n) === 1n;
  }
}
