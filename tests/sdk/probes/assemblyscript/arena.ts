import { Bot, Command, Grid, Observation, register } from "bout/arena";
import { param } from "bout/params";
import { Probe } from "./probe";

class Mine implements Bot {
  private readonly probe: Probe = new Probe();

  constructor(private readonly grid: Grid) {}

  observe(seen: Observation): Command {
    this.probe.observe();
    const last = seen.foe.last;
    if (last && Math.random() * param("count", 3) < 1) return last;
    const way = this.grid.stepToward(seen.me.cell, seen.foe.cell);
    return way ? Command.move(way) : Command.wait();
  }
}

register((setup) => new Mine(setup.grid));
