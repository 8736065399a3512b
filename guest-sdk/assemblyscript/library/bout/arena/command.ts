// What a bot can do in a tick.

import { Direction } from "./cell";

/** A command without its direction, in the WIT's order. */
export enum Kind {
  Wait,
  Guard,
  Move,
  Dash,
  Strike,
}

const KIND_NAMES: StaticArray<string> = ["wait", "guard", "move", "dash", "strike"];

/** A value, as a `Direction` is: commands make no garbage and compare with `==`. */
@unmanaged
export class Command {
  private constructor() {}

  get kind(): Kind {
    return (changetype<i32>(this) >> 3) - 1;
  }

  /** Null for a wait and a guard. */
  get direction(): Direction | null {
    return changetype<Direction | null>(changetype<i32>(this) & 7);
  }

  /** Nothing, for free. */
  static wait(): Command {
    return pack(Kind.Wait, null);
  }

  /** Blocks a strike that would land this tick. */
  static guard(): Command {
    return pack(Kind.Guard, null);
  }

  /** One cell. */
  static move(direction: Direction): Command {
    return pack(Kind.Move, direction);
  }

  /** `dashDistance` cells, or nowhere if a wall is in the way. */
  static dash(direction: Direction): Command {
    return pack(Kind.Dash, direction);
  }

  /** Hits the next cell, after both bots have moved. */
  static strike(direction: Direction): Command {
    return pack(Kind.Strike, direction);
  }

  /** As a replay spells it: "guard", "move:E". */
  toString(): string {
    const direction = this.direction;
    return direction ? `${KIND_NAMES[this.kind]}:${direction}` : KIND_NAMES[this.kind];
  }
}

function pack(kind: Kind, direction: Direction | null): Command {
  return changetype<Command>(((kind + 1) << 3) | changetype<i32>(direction));
}
