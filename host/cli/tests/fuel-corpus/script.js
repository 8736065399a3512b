// Part of the fuel corpus: it touches the parser, the collector, regular expressions, numbers, time and randomness.
function onRoundStart() {
  const rows = Array.from({ length: 300 }, (_, at) => ({ at, key: Math.sin(at * Math.random()).toFixed(4) }));
  rows.sort((a, b) => Number(a.key) - Number(b.key));
  console.log(JSON.stringify(rows[0]).replace(/\d+/g, "#"), Date.now());
  return "987";
}

function onTurnStart() {
  return "012";
}
