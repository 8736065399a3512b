// Uses about nine tenths of its fuel in one function, and logs how much by its own reading.

import { fuelLeft } from "bout";

let state = 1;

function heavy() {
  for (let i = 0; i < 8000; i++) state = (state * 31 + 7) % 65521;
}

function tiny() {
  state ^= 5;
}

export function observe() {
  const before = fuelLeft();
  heavy();
  console.log(before - fuelLeft());
  for (let i = 0; i < 400; i++) tiny();
  return "wait";
}
