// An arena bot: walks to the foe by the shortest way, and strikes when it stands next to it.
// console.log goes to the bot's log, and Math.random repeats for one seed.

/** @type {[Arena.Direction, number, number][]} */
const STEPS = [
  ["N", 0, -1],
  ["S", 0, 1],
  ["E", 1, 0],
  ["W", -1, 0],
];

/**
 * How many steps each cell is from the foe, by breadth-first search. It stops on reaching this bot, which saves fuel.
 * @param {Arena.Observation} obs
 */
function distancesToFoe({ walls, self, foe }) {
  const distances = walls.map((row) => new Array(row.length).fill(Infinity));
  distances[foe.y][foe.x] = 0;
  const queue = [{ x: foe.x, y: foe.y }];
  for (const { x, y } of queue) {
    if (x === self.x && y === self.y) break;
    for (const step of STEPS) {
      const next = { x: x + step[1], y: y + step[2] };
      if (walls[next.y]?.[next.x] === 0 && distances[next.y][next.x] === Infinity) {
        distances[next.y][next.x] = distances[y][x] + 1;
        queue.push(next);
      }
    }
  }
  return distances;
}

/**
 * Called once a tick. A second parameter, `memory`, is one object that lasts for the match.
 * @type {Arena.Bot}
 */
export default function bot(obs) {
  const { self, config } = obs;
  const distances = distancesToFoe(obs);
  const distance = distances[self.y][self.x];
  const closer = STEPS.filter(([, dx, dy]) => distances[self.y + dy]?.[self.x + dx] < distance);
  const [dir] = closer[Math.floor(Math.random() * closer.length)];

  if (distance > 1) return { cmd: "move", dir };
  // A command that costs more energy than the bot has is a violation.
  return self.energy >= config.cost.strike ? { cmd: "strike", dir } : { cmd: "wait" };
}
