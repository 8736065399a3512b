// The arena's exports, as the canonical ABI spells them: a record arrives as its fields, in order.

import { Bot, Cell, Command, Costs, DIRECTIONS, Fighter, Grid, Kind, Observation, Rules, Setup } from "bout/arena";
import { registered } from "bout/arena/bot";
import { isReadingParam, roomForParam } from "./param-room";

const ANSWER = memory.data(2);

let bot: Bot | null = null;
let walls: StaticArray<bool> | null = null;

/** The host asks once for the walls, and for each parameter that is read. */
export function cabi_realloc(_old: usize, _oldBytes: usize, _align: usize, bytes: i32): usize {
  if (isReadingParam()) return roomForParam(bytes);
  walls = new StaticArray<bool>(bytes);
  return changetype<usize>(walls);
}

export function boutStart(
  seed: u64,
  size: i32,
  tickLimit: i32,
  hp: i32,
  damage: i32,
  energyMax: i32,
  energyRegen: i32,
  dashDistance: i32,
  moveCost: i32,
  dashCost: i32,
  strikeCost: i32,
  guardCost: i32,
  _walls: usize,
  _wallCount: i32,
): void {
  const cost = new Costs(moveCost, dashCost, strikeCost, guardCost);
  const rules = new Rules(size, tickLimit, hp, damage, energyMax, energyRegen, dashDistance, cost);
  bot = registered(new Setup(seed, rules, new Grid(size, walls!)));
}

export function boutObserve(
  tick: i32,
  x: i32,
  y: i32,
  hp: i32,
  energy: i32,
  hasLast: bool,
  kind: Kind,
  direction: i32,
  foeX: i32,
  foeY: i32,
  foeHp: i32,
  foeEnergy: i32,
  foeHasLast: bool,
  foeKind: Kind,
  foeDirection: i32,
): usize {
  const me = new Fighter(Cell.at(x, y), hp, energy, hasLast ? liftCommand(kind, direction) : null);
  const foeLast = foeHasLast ? liftCommand(foeKind, foeDirection) : null;
  const foe = new Fighter(Cell.at(foeX, foeY), foeHp, foeEnergy, foeLast);
  const command = bot!.observe(new Observation(tick, me, foe));
  const way = command.direction;
  store<u8>(ANSWER, command.kind);
  store<u8>(ANSWER, way ? way.index : 0, 1);
  return ANSWER;
}

function liftCommand(kind: Kind, direction: i32): Command {
  switch (kind) {
    case Kind.Guard:
      return Command.guard();
    case Kind.Move:
      return Command.move(DIRECTIONS[direction]);
    case Kind.Dash:
      return Command.dash(DIRECTIONS[direction]);
    case Kind.Strike:
      return Command.strike(DIRECTIONS[direction]);
    default:
      return Command.wait();
  }
}
