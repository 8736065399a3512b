// trapper strikes, in advance, a cell that the foe can reach next tick.
// Every language's trapper makes the same choices and draws, so their fuel can be compared.

/** @typedef {{ x: number, y: number }} Cell */
/** @typedef {{ dir: Arena.Direction, dx: number, dy: number }} Way */

/** @type {Way[]} */
const WAYS = [
  { dir: "N", dx: 0, dy: -1 },
  { dir: "S", dx: 0, dy: 1 },
  { dir: "E", dx: 1, dy: 0 },
  { dir: "W", dx: -1, dy: 0 },
];
const [NORTH, SOUTH, EAST, WEST] = WAYS;

/** For each row, a bit for each open cell. Empty until the first call. @type {bigint[]} */
let rows = [];
/** @type {number[][]} */
let walls = [];
let dice = 0;
let oneAgo = { x: -1, y: -1 };
let twoAgo = oneAgo;

/** SplitMix32, because the strategy is defined by these draws. @param {number} sides */
function roll(sides) {
  dice = (dice + 0x9e3779b9) | 0;
  let bits = Math.imul(dice ^ (dice >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) % sides;
}

/** @param {Way[]} ways */
const anyOf = (ways) => (ways.length ? ways[roll(ways.length)] : undefined);
/** @param {Cell} a @param {Cell} b */
const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
/** @param {Cell} from @param {Way} way */
const step = (from, way) => ({ x: from.x + way.dx, y: from.y + way.dy });
/** @param {Cell} cell */
const isOpen = (cell) => walls[cell.y]?.[cell.x] === 0;
/** @param {Cell} from @param {Cell} to */
const wayTo = (from, to) => (to.y < from.y ? NORTH : to.y > from.y ? SOUTH : to.x > from.x ? EAST : WEST);
/** @type {(cmd: "move" | "strike", way: Way | undefined) => Arena.Command} */
const aimed = (cmd, way) => (way ? { cmd, dir: way.dir } : { cmd: "wait" });

/** @param {Cell} from @param {Way} way @param {number} cells */
function landing(from, way, cells) {
  let at = from;
  for (let left = cells; left > 0; left--) {
    at = step(at, way);
    if (!isOpen(at)) return from;
  }
  return at;
}

/** Whether a path with no detour joins the cells. A carry runs along a whole row. @param {Cell} a @param {Cell} b */
function leadsStraight(a, b) {
  if (!isOpen(a)) return false;
  const west = a.x <= b.x ? a : b;
  const east = a.x <= b.x ? b : a;
  let reached = 1n << BigInt(west.x);
  for (let y = west.y; ; y += west.y <= east.y ? 1 : -1) {
    const open = rows[y];
    reached &= open;
    reached |= ((open + reached) ^ open) & open;
    if (y === east.y) return ((reached >> BigInt(east.x)) & 1n) === 1n;
  }
}

/** The first step of a shortest path, found as the SDKs find it. @param {Cell} from @param {Cell} to */
function wayToward(from, to) {
  const along = to.y < from.y ? NORTH : SOUTH;
  const across = to.x > from.x ? EAST : WEST;
  if (from.y !== to.y && leadsStraight(step(from, along), to)) return along;
  if (from.x !== to.x && leadsStraight(step(from, across), to)) return across;

  // A row of padding lies above and below.
  const flood = new Array(rows.length + 2).fill(0n);
  const here = 1n << BigInt(from.x);
  flood[to.y + 1] = 1n << BigInt(to.x);
  for (let reach = 1, gained = true; gained; reach++) {
    if (flood[from.y] & here) return NORTH;
    if (flood[from.y + 2] & here) return SOUTH;
    if (flood[from.y + 1] & (here << 1n)) return EAST;
    if (flood[from.y + 1] & (here >> 1n)) return WEST;
    gained = false;
    let above = 0n;
    for (let y = Math.max(to.y - reach, 0), last = Math.min(to.y + reach, rows.length - 1); y <= last; y++) {
      /** @type {bigint} */
      const before = flood[y + 1];
      flood[y + 1] = (before | (before << 1n) | (before >> 1n) | above | flood[y + 2]) & rows[y];
      gained ||= flood[y + 1] !== before;
      above = before;
    }
  }
  return undefined;
}

/** The last step is random, or two like bots would block each other for ever. @param {Cell} me @param {Cell} foe */
function approach(me, foe) {
  const isGap = (/** @type {Way} */ way) => isOpen(step(me, way)) && distance(step(me, way), foe) === 1;
  return (distance(me, foe) === 2 && anyOf(WAYS.filter(isGap))) || wayToward(me, foe);
}

/** @type {(obs: Arena.Observation) => Arena.Command} */
function fight({ self, foe, lastFoeCmd, config }) {
  const strike = aimed("strike", wayTo(self, foe));
  const armed = self.energy >= config.cost.strike;
  const threatened = foe.energy >= config.cost.strike;
  if (armed && !(threatened && foe.energy >= config.cost.guard)) return strike;
  if (armed && lastFoeCmd?.cmd === "strike" && roll(5) < 4) return strike;
  if (threatened && self.energy >= config.cost.guard && roll(10) < 6) return { cmd: "guard" };
  return armed && self.energy >= config.energyMax ? strike : { cmd: "wait" };
}

/** Where to strike to meet the foe's next move or dash, if anywhere. @param {Arena.Observation} obs */
function trap({ self, foe, config }) {
  const reaches = foe.energy >= config.cost.dash ? [1, config.dashDistance] : [1];
  /** @type {Way[]} */
  const covered = [];
  for (const way of WAYS) {
    for (const cells of reaches) {
      const cell = landing(foe, way, cells);
      if (distance(self, cell) === 1) covered.push(wayTo(self, cell));
    }
  }
  const traps = WAYS.filter((way) => covered.includes(way));
  if (traps.length === 1) return traps[0];
  return traps.length > 1 && roll(10) < 4 ? anyOf(traps) : undefined;
}

/** @type {Arena.Bot} */
export default function bot(obs) {
  const { self, foe, config } = obs;
  if (rows.length === 0) {
    walls = obs.walls;
    rows = walls.map((row) => row.reduceRight((bits, wall) => (bits << 1n) | (wall ? 0n : 1n), 0n));
    dice = obs.seed;
  }
  const tried = obs.lastSelfCmd?.cmd === "move" || obs.lastSelfCmd?.cmd === "dash";
  const stuck = tried && (distance(self, oneAgo) === 0 || distance(self, twoAgo) === 0);
  twoAgo = oneAgo;
  oneAgo = self;

  const apart = distance(self, foe);
  if (apart === 1) return fight(obs);
  if (!stuck && apart <= config.dashDistance + 1 && self.energy >= config.cost.strike) {
    const aim = trap(obs);
    if (aim) return aimed("strike", aim);
  }
  if (apart === 2) {
    const runningOut = obs.tick * 2 > config.tickLimit && self.hp <= foe.hp;
    const opening = self.energy >= config.energyMax && foe.energy < config.cost.strike;
    return runningOut || opening ? aimed("move", approach(self, foe)) : { cmd: "wait" };
  }
  return aimed("move", stuck ? anyOf(WAYS.filter((way) => isOpen(step(self, way)))) : approach(self, foe));
}
