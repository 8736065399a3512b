// Fills one column after another, and ignores the foe. It beats only random.

let rows;
let column = null;

export function start(setup) {
  rows = setup.rules.rows;
}

export function observe({ columns }) {
  while (column === null || columns[column].length === rows) column = Math.floor(Math.random() * columns.length);
  return column;
}
