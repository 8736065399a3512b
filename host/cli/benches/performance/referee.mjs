// @ts-check
// A plain arena referee for Node, with no sandbox, meter or hash: node referee.mjs SCRIPTS OPENINGS.json
// It is handed the boards and seeds that bout played, and fails unless every match ends the same way.

import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

/** @typedef {{ cmd: string, dir?: string }} Command */
/** @typedef {{ x: number, y: number, hp: number, energy: number }} Fighter */
/** @typedef {(obs: object, memory: object) => Command} Script */
/**
 * @typedef {{ size: number, tick_limit: number, hp: number, damage: number, energy_max: number, energy_regen: number,
 *   dash_distance: number, cost: Record<string, number> }} Rules
 */
/** @typedef {{ walls: string[], starts: [number, number][] }} Board */

/** @type {Record<string, [number, number]>} */
const STEPS = { N: [0, -1], S: [0, 1], E: [1, 0], W: [-1, 0] };

/**
 * @param {Rules} rules
 * @param {Board} board
 * @param {Script[]} scripts
 * @param {number[]} seeds
 * @returns {number | null} the winner's seat
 */
function play(rules, board, scripts, seeds) {
  const { size, hp, damage } = rules;
  /** @type {Record<string, number>} */
  const cost = { ...rules.cost, wait: 0 };
  const [tickLimit, energyMax, energyRegen] = [rules.tick_limit, rules.energy_max, rules.energy_regen];
  const config = { size, tickLimit, hp, damage, energyMax, energyRegen, dashDistance: rules.dash_distance, cost };
  const walls = board.walls.map((row) => row.split("").map((cell) => (cell === "#" ? 1 : 0)));
  const fighters = board.starts.map(([x, y]) => ({ x, y, hp, energy: energyMax }));
  const memories = [{}, {}];
  /** @type {(Command | null)[]} */
  let last = [null, null];

  /** @type {(from: Fighter, command: Command) => { x: number, y: number }} */
  const target = (from, { cmd, dir = "N" }) => {
    let { x, y } = from;
    for (let left = cmd === "move" ? 1 : cmd === "dash" ? config.dashDistance : 0; left > 0; left--) {
      x += STEPS[dir][0];
      y += STEPS[dir][1];
      if (x < 0 || y < 0 || x >= size || y >= size || walls[y][x]) return { x: from.x, y: from.y };
    }
    return { x, y };
  };
  /** @type {(a: { x: number, y: number }, b: { x: number, y: number }) => boolean} */
  const same = (a, b) => a.x === b.x && a.y === b.y;

  for (let tick = 0; tick < tickLimit && fighters[0].hp > 0 && fighters[1].hp > 0; tick++) {
    const played = fighters.map((own, seat) => {
      const [self, foe] = [{ ...own }, { ...fighters[1 - seat] }];
      const [lastSelfCmd, lastFoeCmd] = [last[seat], last[1 - seat]];
      const obs = { tick, seed: seeds[seat], size, walls, self, foe, lastSelfCmd, lastFoeCmd, config };
      const asked = scripts[seat](obs, memories[seat]);
      return cost[asked.cmd] <= own.energy ? asked : { cmd: "wait" };
    });
    const to = fighters.map((fighter, seat) => target(fighter, played[seat]));
    const blocked = same(to[0], to[1]) || (same(to[0], fighters[1]) && same(to[1], fighters[0]));
    fighters.forEach((fighter, seat) => {
      fighter.energy = Math.min(energyMax, fighter.energy + energyRegen) - cost[played[seat].cmd];
      if (blocked) return;
      fighter.x = to[seat].x;
      fighter.y = to[seat].y;
    });
    played.forEach(({ cmd, dir = "N" }, seat) => {
      if (cmd !== "strike" || played[1 - seat].cmd === "guard") return;
      const [own, foe] = [fighters[seat], fighters[1 - seat]];
      if (same({ x: own.x + STEPS[dir][0], y: own.y + STEPS[dir][1] }, foe)) foe.hp = Math.max(0, foe.hp - damage);
    });
    last = played;
  }
  return fighters[0].hp === fighters[1].hp ? null : Number(fighters[1].hp > fighters[0].hp);
}

const [folder, openings] = process.argv.slice(2);
/** @type {Record<string, Script>} */
const scripts = Object.fromEntries(
  ["trapper", "cadence"].map((name) => [name, runInThisContext(readFileSync(`${folder}/${name}.js`, "utf8"))]),
);
/** @type {[Rules, Board, { name: string, seed: string }[], { winner: number | null }][]} */
const matches = JSON.parse(readFileSync(openings, "utf8"));
for (const [rules, board, bots, outcome] of matches) {
  const seated = bots.map((bot) => scripts[bot.name]);
  const seeds = bots.map((bot) => Number.parseInt(bot.seed.slice(8), 16));
  if (play(rules, board, seated, seeds) !== outcome.winner) throw new Error("a match ended otherwise than in bout");
}
