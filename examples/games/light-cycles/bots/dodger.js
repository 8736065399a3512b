// Takes the longest clear run, and avoids cells that a foe could enter too.

const MOVES = [
  { direction: "north", dx: 0, dy: -1, back: "south" },
  { direction: "east", dx: 1, dy: 0, back: "west" },
  { direction: "south", dx: 0, dy: 1, back: "north" },
  { direction: "west", dx: -1, dy: 0, back: "east" },
];

let setup;

export function start(given) {
  setup = given;
}

export function observe({ cycles, rows }) {
  const me = cycles[setup.seat];
  const foes = cycles.filter((cycle) => cycle.alive && cycle !== me);
  let best = { direction: me.heading, value: 0 };
  for (const { direction, dx, dy, back } of MOVES) {
    if (back === me.heading) continue;
    const run = clearRun(rows, me, dx, dy);
    const isRisky = foes.some((foe) => Math.abs(foe.x - me.x - dx) + Math.abs(foe.y - me.y - dy) === 1);
    const value = isRisky ? run / 100 : run;
    if (value > best.value) best = { direction, value };
  }
  return best.direction;
}

// The number of free cells in a straight line.
function clearRun(rows, { x, y }, dx, dy) {
  const { size } = setup.rules;
  for (let run = 0; ; run++) {
    x += dx;
    y += dy;
    if (x < 0 || x >= size || y < 0 || y >= size || (rows[y] >> x) & 1) return run;
  }
}
