import { fuelLeft } from "bout/host";

const weights = ["W", "X", "Y", "Z"];

export function search(): void {
  console.error(`weight ${weights[2]}`);

  const fuel = fuelLeft();
  const deadline = performance.now() + 1;
  while (performance.now() < deadline) {}
  console.log(`1 ms is ${(fuel - fuelLeft() + 500_000) / 1_000_000}M fuel`);
}
