import type { CommandLike, Observation, Setup } from "./bout-sdk/game.js";

let greeting = "";

export function start(setup: Setup): void {
  greeting = setup.greeting;
  console.log("greeted with", greeting);
}

export function observe(seen: Observation): CommandLike {
  return seen.letter === "?" ? { ...seen, text: greeting } : seen;
}
