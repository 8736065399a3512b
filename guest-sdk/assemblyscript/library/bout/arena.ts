// The SDK for the arena: a duel on a square grid, in which both bots choose at once, one command a tick.

export { Bot, Costs, Fighter, Observation, Rules, Setup, register } from "./arena/bot";
export { Cell, DIRECTIONS, Direction } from "./arena/cell";
export { Command, Kind } from "./arena/command";
export { Distances, Grid, MAX_SIZE } from "./arena/grid";
