// The referee of light cycles: two to four seats that all move at once, and drop out one by one.

const MIN_SIZE = 6;
// A row of the grid is one number, and JavaScript's bit operations have 32 bits.
const MAX_SIZE = 30;

// In clockwise order.
const DIRECTIONS = ["north", "east", "south", "west"];
const OFFSETS = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};
const OPPOSITES = { north: "south", east: "west", south: "north", west: "east" };

// For each number of seats, the quarters of the grid in which they start, clockwise from the north-west.
const START_QUARTERS = { 2: [0, 2], 3: [0, 1, 2], 4: [0, 1, 2, 3] };

export default class LightCycles {
  constructor(rules, seats) {
    const { size, blocks } = rules;
    const half = Math.floor(size / 2);
    if (size < MIN_SIZE || size > MAX_SIZE) throw new Error(`size must be from ${MIN_SIZE} to ${MAX_SIZE}`);
    if (blocks > half) throw new Error(`blocks must be at most ${half}, which is half of size`);
    this.rules = rules;
    this.rows = Array(size).fill(0);
    this.step = 0;

    // Everything is placed in the north-west quarter, and then turned into the other three.
    const start = { x: 1 + randomBelow(half - 2), y: 1 + randomBelow(half - 2) };
    this.blocks = [];
    while (this.blocks.length < 4 * blocks) {
      const cell = { x: randomBelow(half), y: randomBelow(half) };
      const isNextToStart = Math.abs(cell.x - start.x) + Math.abs(cell.y - start.y) <= 1;
      if (isNextToStart || !this.isFree(cell)) continue;
      for (const quarter of [0, 1, 2, 3]) this.blocks.push(this.fill(turned(cell, quarter, size)));
    }
    this.cycles = START_QUARTERS[seats].map((quarter, seat) => {
      const cell = this.fill(turned(start, quarter, size));
      // `corners` is the start of the trail, and each cell in which it turns.
      return { seat, cell, heading: DIRECTIONS[(quarter + 1) % 4], alive: true, survived: 0, corners: [cell] };
    });
    this.riding = this.cycles;
  }

  setup(seat, seed) {
    return { seed, seat, rules: this.rules };
  }

  toAct() {
    return this.riding.map((cycle) => cycle.seat);
  }

  observation(_seat) {
    const cycles = this.cycles.map(({ cell, heading, alive }) => ({ x: cell.x, y: cell.y, heading, alive }));
    return { cycles, rows: this.rows };
  }

  advance(commands) {
    const violations = [];
    for (const cycle of this.riding) {
      const { seat, heading } = cycle;
      const command = commands[seat] ?? heading;
      if (command === OPPOSITES[heading]) {
        violations.push({ seat, why: `a cycle that faces ${heading} can't turn back ${command}` });
      } else if (command !== heading) {
        cycle.heading = command;
        cycle.corners.push(cycle.cell);
      }
    }

    // All crashes are decided before any cycle moves, so that the order of the seats doesn't matter.
    const targets = this.riding.map((cycle) => ahead(cycle.cell, cycle.heading));
    const isContested = (cell) => targets.some((other) => other !== cell && other.x === cell.x && other.y === cell.y);
    const crashes = targets.map((cell) => !this.isFree(cell) || isContested(cell));
    this.step++;
    this.riding.forEach((cycle, index) => {
      cycle.alive = !crashes[index];
      if (!cycle.alive) return;
      cycle.cell = this.fill(targets[index]);
      cycle.survived = this.step;
    });
    this.riding = this.riding.filter((cycle) => cycle.alive);
    return violations;
  }

  outcome() {
    if (this.riding.length > 1) return null;
    const reason = this.riding.length === 1 ? "last one riding" : "all crashed";
    return { scores: this.cycles.map((cycle) => cycle.survived), reason };
  }

  // A crash is bad play, but not a violation, so the directions that crash are legal too.
  legal(seat) {
    return DIRECTIONS.filter((direction) => direction !== OPPOSITES[this.cycles[seat].heading]);
  }

  // Nothing is hidden, so the seat only decides who gets arrows to click.
  draw(seat) {
    const shapes = [...drawGrid(this.rules.size, this.blocks), ...this.cycles.flatMap(drawCycle)];
    if (this.outcome() === null && this.toAct().includes(seat)) {
      shapes.push(...this.legal(seat).map((direction) => drawArrow(this.cycles[seat], direction)));
    }
    const side = this.rules.size + 2 * MARGIN;
    return { width: side, height: side, shapes, caption: `${this.riding.length} of ${this.cycles.length} riding` };
  }

  isFree({ x, y }) {
    const { size } = this.rules;
    return x >= 0 && x < size && y >= 0 && y < size && ((this.rows[y] >> x) & 1) === 0;
  }

  // Blocks a cell, and returns it.
  fill(cell) {
    this.rows[cell.y] |= 1 << cell.x;
    return cell;
  }
}

function randomBelow(bound) {
  return Math.floor(Math.random() * bound);
}

function ahead({ x, y }, direction, distance = 1) {
  const offset = OFFSETS[direction];
  return { x: x + offset.x * distance, y: y + offset.y * distance };
}

// Where a cell lies after so many clockwise quarter turns of the grid.
function turned(cell, quarters, size) {
  return quarters === 0 ? cell : turned({ x: size - 1 - cell.y, y: cell.x }, quarters - 1, size);
}

// The picture. A cell is one unit wide, and the margin has room for an arrow that points off the grid.
const MARGIN = 0.75;

function centre({ x, y }) {
  return { x: MARGIN + x + 0.5, y: MARGIN + y + 0.5 };
}

function points(cells) {
  return cells.map(centre).map(({ x, y }) => [x, y]);
}

function drawGrid(size, blocks) {
  const square = (x, y, side) => ({ shape: "rect", x, y, width: side, height: side, r: 0.15 });
  const shapes = [{ ...square(MARGIN, MARGIN, size), fill: "floor", stroke: "wall", strokeWidth: 0.15 }];
  const line = { shape: "line", stroke: "grid", strokeWidth: 0.03 };
  const end = MARGIN + size;
  for (let at = MARGIN + 1; at < end; at++) {
    shapes.push({ ...line, x1: at, y1: MARGIN, x2: at, y2: end }, { ...line, x1: MARGIN, y1: at, x2: end, y2: at });
  }
  for (const { x, y } of blocks) shapes.push({ ...square(MARGIN + x + 0.05, MARGIN + y + 0.05, 0.9), fill: "wall" });
  return shapes;
}

// A trail is one line through its corners, so that a picture stays small however long the match is.
function drawCycle({ seat, cell, heading, alive, corners }) {
  const colour = `seat${seat}`;
  const head = alive ? cell : ahead(cell, heading, 0.5);
  const trail = { shape: "line", points: points([...corners, head]), stroke: colour };
  const dot = { shape: "circle", ...centre(head) };
  return [
    { ...trail, id: `glow${seat}`, strokeWidth: 0.8, opacity: alive ? 0.2 : 0.08 },
    { ...trail, id: `trail${seat}`, strokeWidth: 0.3, opacity: alive ? 1 : 0.5 },
    { ...dot, id: `cycle${seat}`, r: 0.42, fill: colour },
    alive
      ? { ...dot, id: `light${seat}`, r: 0.17, fill: "paper" }
      : { shape: "text", ...centre(head), text: "×", size: 0.8, fill: "paper" },
  ];
}

function drawArrow({ seat, cell }, direction) {
  const base = ahead(cell, direction, 0.6);
  const side = DIRECTIONS[(DIRECTIONS.indexOf(direction) + 1) % 4];
  const corners = [ahead(cell, direction, 1.2), ahead(base, side, 0.4), ahead(base, side, -0.4)];
  return { shape: "polygon", points: points(corners), fill: `seat${seat}`, opacity: 0.7, command: direction };
}
