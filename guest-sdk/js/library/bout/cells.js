// The arena's cells and directions.

/**
 * North is `y - 1`, and east is `x + 1`.
 * @typedef {"north" | "south" | "east" | "west"} Direction
 */

/**
 * A place on the grid, where (0, 0) is the north-west corner. A fighter is a cell too.
 * @typedef {{ readonly x: number, readonly y: number }} Cell
 */

/**
 * Every direction, in the order in which the path helpers try them.
 * @type {readonly Direction[]}
 */
export const DIRECTIONS = Object.freeze(["north", "south", "east", "west"]);

/** @type {Record<Direction, { dx: number, dy: number, back: Direction }>} */
const OFFSETS = {
  north: { dx: 0, dy: -1, back: "south" },
  south: { dx: 0, dy: 1, back: "north" },
  east: { dx: 1, dy: 0, back: "west" },
  west: { dx: -1, dy: 0, back: "east" },
};

/** @param {Direction} direction */
export function offset(direction) {
  const found = OFFSETS[direction];
  if (!found) throw new TypeError(`"${direction}" is not a direction; use "north", "south", "east" or "west"`);
  return found;
}

/**
 * The direction that leads back.
 * @param {Direction} direction
 */
export function opposite(direction) {
  return offset(direction).back;
}

/**
 * The number of steps between two cells if there were no walls. It is 0 for the same cell.
 * @param {Cell} one
 * @param {Cell} other
 */
export function distance(one, other) {
  const dx = one.x - other.x;
  const dy = one.y - other.y;
  return (dx < 0 ? -dx : dx) + (dy < 0 ? -dy : dy);
}

/**
 * The direction of `target` if it is next to `origin`, which is where to strike. Otherwise null.
 * @param {Cell} origin
 * @param {Cell} target
 * @returns {Direction | null}
 */
export function directionTo(origin, target) {
  if (distance(origin, target) !== 1) return null;
  if (target.x === origin.x) return target.y < origin.y ? "north" : "south";
  return target.x > origin.x ? "east" : "west";
}
