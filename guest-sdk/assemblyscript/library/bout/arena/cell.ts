// Cells and directions: geometry that knows no walls.
//
// An object costs hundreds of fuel to make and free, so these classes are values: the reference itself holds the bits.
// They make no garbage, compare with `==`, serve as a Map's keys, and can still be null.

@unmanaged
export class Direction {
  static readonly North: Direction = changetype<Direction>(1);
  static readonly South: Direction = changetype<Direction>(2);
  static readonly East: Direction = changetype<Direction>(3);
  static readonly West: Direction = changetype<Direction>(4);

  private constructor() {}

  /** Its place in `DIRECTIONS`. */
  get index(): i32 {
    return changetype<i32>(this) - 1;
  }

  get dx(): i32 {
    return i32(this == Direction.East) - i32(this == Direction.West);
  }

  get dy(): i32 {
    return i32(this == Direction.South) - i32(this == Direction.North);
  }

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

// Added to each 16-bit coordinate, so that negative ones fit and (0, 0) is not null.
const BIAS = 0x8000;

/** A place on the grid, or off it. (0, 0) is the north-west corner. */
@unmanaged
export class Cell {
  private constructor() {}

  static at(x: i32, y: i32): Cell {
    return changetype<Cell>(((y + BIAS) << 16) + x + BIAS);
  }

  get x(): i32 {
    return (changetype<i32>(this) & 0xffff) - BIAS;
  }

  get y(): i32 {
    return (changetype<i32>(this) >>> 16) - BIAS;
  }

  /** The next cell in a direction, open or not. */
  step(direction: Direction): Cell {
    return changetype<Cell>(changetype<i32>(this) + (direction.dy << 16) + direction.dx);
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
