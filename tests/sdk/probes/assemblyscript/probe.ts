// What the bot of each game does besides playing. probe_cases.py says what it must log.

import * as draw from "bout/draw";
import { fuelLeft, log } from "bout/host";
import { param } from "bout/params";

// Read before the bot is started.
const STALL = param("stall", 0);

export class Probe {
  calls: i32 = 0;

  constructor() {
    logParams();
  }

  observe(): void {
    this.calls++;
    if (this.calls == 1) {
      logParams();
      drawShapes();
      for (let left = param("readings", 0); left > 0; left--) assert(param("long", "").length > 0);
    }
    // This runs out of fuel in a match, but it ends in a replay.
    while (this.calls == STALL && fuelLeft() > 0) {}
  }
}

function logParams(): void {
  const integers = `${param("count", 3)} ${param<u8>("byte", 7)} ${param<i64>("large", -1)}`;
  const floats = `${param("ratio", 0.5)} ${param<f32>("single", 0.25)}`;
  log(`${param("flag", false)} ${integers} ${floats} [${param("name", "plain")}]`);
}

function drawShapes(): void {
  const one: i32 = 1;
  draw.circle(one, 2, 0.5, "bad");
  log("half a line");
  draw.rect(-1, 2, 3.5, 1e300, "good", { stroke: "text", strokeWidth: 0.25, opacity: 1 });
  draw.line([0, 0, one, 2], "accent");
  draw.polygon([0, 0, 1.5, 0, 0, 1]);
  draw.text(1, 2, 'a "b" \\ \n\t\0\u0085\u2028 é🎲', "", { size: 0.5, align: "end" });

  draw.circle(NaN, 0, 1);
  draw.circle(0, 0, 1, "", { opacity: Infinity });
  draw.line([0, -Infinity]);
  // A bot that has just run out of fuel has too little for these two.
  if (STALL) return;
  draw.polygon(new Array<f64>(10_000).fill(100_000));
  draw.text(0, 0, "é".repeat(33_000));
}
