// Rides to where it can reach the most cells before any foe. The strongest house bot.
//
// A set of cells is one BigInt, row after row, so that a few operations move a whole frontier by one step. That takes
// far less fuel than a loop over cells. Each row has a spare bit, which keeps a step east out of the next row.

// It looks this many steps ahead.
const HORIZON = 12;

let seat;
let stride;
let wholeRow;

export function start(setup) {
  seat = setup.seat;
  stride = BigInt(setup.rules.size + 1);
  wholeRow = 2 ** setup.rules.size - 1;
}

export function observe({ cycles, rows }) {
  const free = rows.reduceRight((cells, row) => (cells << stride) | BigInt(wholeRow - row), 0n);
  const me = cycles[seat];
  const head = cellOf(me);
  const foes = cycles.reduce((cells, cycle) => (cycle.alive && cycle !== me ? cells | cellOf(cycle) : cells), 0n);
  const contested = around(foes) & free;
  const targets = { north: head >> stride, east: head << 1n, south: head << stride, west: head >> 1n };
  // Turning back is a violation, even at the start, when the cell behind is free.
  const back = { north: "south", east: "west", south: "north", west: "east" }[me.heading];

  let best = { direction: me.heading, value: 0 };
  for (const [direction, cell] of Object.entries(targets)) {
    if (direction === back || !(cell & free)) continue;
    const rest = free & ~(cell | contested);
    // Riding along a wall leaves the free cells in one piece.
    const walls = 4 - count(around(cell) & free);
    const value = (territory(cell, contested, rest) + walls) / (cell & contested ? 10 : 1);
    if (value > best.value) best = { direction, value };
  }
  return best.direction;
}

// The number of free cells that are closer to `mine` than to `theirs`.
function territory(mine, theirs, free) {
  let won = mine;
  for (let step = 0; step < HORIZON && mine; step++) {
    theirs = around(theirs) & free;
    free ^= theirs;
    mine = around(mine) & free;
    free ^= mine;
    won |= mine;
  }
  return count(won);
}

function cellOf({ x, y }) {
  return 1n << (BigInt(y) * stride + BigInt(x));
}

function around(cells) {
  return (cells << 1n) | (cells >> 1n) | (cells << stride) | (cells >> stride);
}

function count(cells) {
  let total = 0;
  for (; cells; cells >>= 30n) {
    for (let bits = Number(cells & 0x3fffffffn); bits; bits &= bits - 1) total++;
  }
  return total;
}
