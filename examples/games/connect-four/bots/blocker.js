// Completes its own line or blocks the foe's, and otherwise plays a safe column near the middle.

// Across, up, and the two diagonals.
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

let rules;

export function start(setup) {
  rules = setup.rules;
}

export function observe({ columns }) {
  const winsAt = (x, above, disc) => completesLine(columns, x, columns[x].length + above, disc);
  const open = [...columns.keys()].filter((x) => columns[x].length < rules.rows);
  const forced = open.find((x) => winsAt(x, 0, "mine")) ?? open.find((x) => winsAt(x, 0, "theirs"));
  if (forced !== undefined) return forced;

  // The random part makes its matches differ.
  const cost = columns.map((_, x) => Math.abs(x - (rules.columns - 1) / 2) + 3 * Math.random());
  open.sort((a, b) => cost[a] - cost[b]);
  return open.find((x) => !winsAt(x, 1, "theirs")) ?? open[0];
}

// Whether such a disc in column x and row y would win.
function completesLine(columns, x, y, disc) {
  if (y >= rules.rows) return false;
  for (let index = 0; index < DIRECTIONS.length; index++) {
    const dx = DIRECTIONS[index][0];
    const dy = DIRECTIONS[index][1];
    let length = 1;
    for (let n = 1; columns[x + n * dx]?.[y + n * dy] === disc; n++) length++;
    for (let n = 1; columns[x - n * dx]?.[y - n * dy] === disc; n++) length++;
    if (length >= rules.connect) return true;
  }
  return false;
}
