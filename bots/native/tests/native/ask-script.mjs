// Shows a script the ticks that a house bot saw (JSON on stdin), and says whether it chooses the same.

import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

/** @param {string | null} name such as "move:N" */
function command(name) {
  const [cmd, dir] = name?.split(":") ?? [];
  return cmd ? { cmd, dir } : null;
}

/** @param {number[]} figures */
function fighter([x, y, hp, energy]) {
  return { x, y, hp, energy };
}

/** @param {(obs: object, memory: object) => {cmd: string, dir?: string}} script */
function compare(script) {
  let agreed = 0;
  for (const { seed, rules, walls, ticks } of JSON.parse(readFileSync(0, "utf8"))) {
    const { size, hp, damage } = rules;
    const cost = { ...rules.cost, wait: 0 };
    const energy = { energyMax: rules.energy_max, energyRegen: rules.energy_regen };
    const config = { size, hp, damage, cost, ...energy, tickLimit: rules.tick_limit, dashDistance: rules.dash_distance };
    const memory = {};
    for (const [tick, me, foe, chosen] of ticks) {
      const lasts = { lastSelfCmd: command(me[4]), lastFoeCmd: command(foe[4]) };
      const obs = { tick, seed, size, walls, config, self: fighter(me), foe: fighter(foe), ...lasts };
      const { cmd, dir } = script(obs, memory);
      // Where a script asks for a move that it can't pay for, the house bot asks for the wait that is played.
      const played = cost[cmd] > obs.self.energy ? "wait" : [cmd, dir].filter(Boolean).join(":");
      if (played !== chosen) return `the script plays ${played}, not ${chosen}, on ${JSON.stringify(obs)}`;
      agreed += 1;
    }
  }
  return `${agreed} ticks agree`;
}

console.log(compare(runInThisContext(readFileSync(process.argv[2], "utf8"))));
