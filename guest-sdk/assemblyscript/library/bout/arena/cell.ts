// Cells and directions: geometry that knows no walls.

/** One of four objects, so directions compare with `==`, and "none" can be `null`. */
export class Direction {
  static readonly North: Direction = new Direction(0, 0, -1);
  static readonly South: Direction = new Direction(1, 0, 1);
  static readonly East: Direction = new Direction(2, 1, 0);
  static readonly West: Direction = new Direction(3, -1, 0);

  private constructor(
    /** Its place in `DIRECTIONS`. */
    readonly index: i32,
    readonly dx: i32,
    readonly dy: i32,
  ) {}

  get opposite(): Direction {
    return DIRECTIONS[this.index ^ 1];
  }

  /** As a replay spells it: "N". */
  toString(): string {
    return "NSEW".charAt(this.index);
  }
}

/** All four, in the WIT's order, which is also the order in which the helpers try them. */
export const DIRECTIONS: StaticArray<Direction> = [Direction.North, Direction.South, Direction.East, Direction.West];

/** A place on the grid, or off it. (0, 0) is the north-west corner. Compare cells with `equals`. */
export class Cell {
  constructor(
    readonly x: i32,
    readonly y: i32,
  ) {}

  equals(other: Cell): bool {
    return this.x == other.x && this.y == other.y;
  }

  /** The next cell in a direction, open or not. */
  step(direction: Direction): Cell {
    return new Cell(this.x + direction.dx, this.y + direction.dy);
  }

  /** The steps to another cell if there were no walls. */
  distance(to: Cell): i32 {
    return abs(this.x - to.x) + abs(this.y - to.y);
  }

  /** The direction of a neighbouring cell; null for any other cell. */
  directionTo(neighbour: Cell): Direction | null {
    if (this.distance(neighbour) != 1) return null;
    if (this.x == neighbour.x) return neighbour.y < this.y ? Direction.North : Direction.South;
    return neighbour.x > this.x ? Direction.East : Direction.West;
  }

  toString(): string {
    return `(${this.x}, ${this.y})`;
  }
}
