// Stands in for the host of one instance of a bot.

import { memoryOf, store } from "./abi.mjs";
import { layOut } from "./layout.mjs";
import { randomWords } from "./random.mjs";

/** Nothing is metered here, so each reading of the fuel or the clock counts as this much. A search still ends. */
const FUEL_PER_READING = 10_000n;
const FUEL_PER_NANOSECOND = 4n;
const SECOND = 1_000_000_000n;
const START_OF_2000 = 946_684_800n * SECOND;
const REALTIME = 0;
const DRAWING_PREFIX = "bout:draw ";

const U64 = layOut("u64");
const LIMITS = layOut({ tuple: ["u64", "u64"] });
const OPTIONAL_TEXT = layOut({ option: "string" });

export class Host {
  fuelLeft = 0n;
  #nanoseconds = SECOND;

  /** `match` is what `readCalls` gives, and `seed` is the bot's own. */
  constructor(module, match, seed) {
    const random = randomWords(seed);
    this.exports = new WebAssembly.Instance(module, {
      "bout:games/host@1.0.0": {
        budget: (result) => store(this.exports, LIMITS, match.budget, result),
        "fuel-left": () => this.#readFuel(),
        log: (address, length) => {
          const line = this.#text(address, length);
          if (!line.startsWith(DRAWING_PREFIX)) console.error(line);
        },
        param: (address, length, result) => {
          const value = match.params.get(this.#text(address, length));
          store(this.exports, OPTIONAL_TEXT, { position: value ? 1 : 0, value }, result);
        },
      },
      wasi_snapshot_preview1: {
        random_get: (address, length) => {
          const words = Array.from({ length: Math.ceil(length / 8) }, () => random.next().value);
          Buffer.concat(words, length).copy(memoryOf(this.exports), address);
          return 0;
        },
        clock_time_get: (clock, _precision, result) => {
          this.#nanoseconds += FUEL_PER_READING / FUEL_PER_NANOSECOND;
          store(this.exports, U64, this.#nanoseconds + (clock === REALTIME ? START_OF_2000 : 0n), result);
          return 0;
        },
      },
    }).exports;
  }

  #readFuel() {
    const reading = this.fuelLeft;
    this.fuelLeft = reading > FUEL_PER_READING ? reading - FUEL_PER_READING : 0n;
    return reading;
  }

  #text(address, length) {
    return memoryOf(this.exports).toString("utf8", address, address + length);
  }
}
