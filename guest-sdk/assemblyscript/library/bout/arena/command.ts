// What a bot can do in a tick.

import { DIRECTIONS, Direction } from "./cell";

/** A command without its direction, in the WIT's order. */
export enum Kind {
  Wait,
  Guard,
  Move,
  Dash,
  Strike,
}

const KIND_NAMES: StaticArray<string> = ["wait", "guard", "move", "dash", "strike"];

/** One of fourteen objects, so commands compare with `==` and make no garbage. */
export class Command {
  private static readonly waiting: Command = new Command(Kind.Wait, null);
  private static readonly guarding: Command = new Command(Kind.Guard, null);
  private static readonly moves: StaticArray<Command> = Command.eachWay(Kind.Move);
  private static readonly dashes: StaticArray<Command> = Command.eachWay(Kind.Dash);
  private static readonly strikes: StaticArray<Command> = Command.eachWay(Kind.Strike);

  private constructor(
    readonly kind: Kind,
    /** Null for a wait and a guard. */
    readonly direction: Direction | null,
  ) {}

  /** Nothing, for free. */
  static wait(): Command {
    return Command.waiting;
  }

  /** Blocks a strike that would land this tick. */
  static guard(): Command {
    return Command.guarding;
  }

  /** One cell. */
  static move(direction: Direction): Command {
    return Command.moves[direction.index];
  }

  /** `dashDistance` cells, or nowhere if a wall is in the way. */
  static dash(direction: Direction): Command {
    return Command.dashes[direction.index];
  }

  /** Hits the next cell, after both bots have moved. */
  static strike(direction: Direction): Command {
    return Command.strikes[direction.index];
  }

  /** As a replay spells it: "guard", "move:E". */
  toString(): string {
    const direction = this.direction;
    return direction ? `${KIND_NAMES[this.kind]}:${direction}` : KIND_NAMES[this.kind];
  }

  private static eachWay(kind: Kind): StaticArray<Command> {
    const commands = new StaticArray<Command>(4);
    for (let i = 0; i < 4; i++) commands[i] = new Command(kind, DIRECTIONS[i]);
    return commands;
  }
}
