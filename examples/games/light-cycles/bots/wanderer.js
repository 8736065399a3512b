// Takes any free cell. It beats only random.

// For each heading: straight on, left and right.
const TURNS = {
  north: ["north", "west", "east"],
  east: ["east", "north", "south"],
  south: ["south", "east", "west"],
  west: ["west", "south", "north"],
};
const DX = { north: 0, east: 1, south: 0, west: -1 };
const DY = { north: -1, east: 0, south: 1, west: 0 };

let seat;

export function start(setup) {
  seat = setup.seat;
}

export function observe({ cycles, rows }) {
  const me = cycles[seat];
  const isFree = (x, y) => x in rows && y in rows && ((rows[y] >> x) & 1) === 0;
  const free = TURNS[me.heading].filter((turn) => isFree(me.x + DX[turn], me.y + DY[turn]));
  return free[Math.floor(Math.random() * free.length)] ?? me.heading;
}
