"""The arena: a duel on a square grid. Both bots choose at the same time, one command per tick.

The dataclasses describe what a bot is given, for editors and unit tests. In a match, the values have the same
attributes but are not instances of these classes.
"""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from ._cells import DIRECTIONS, Cell, Direction, Position, cell_of, direction_to, distance, opposite
from ._distances import Distances
from ._grid import Grid

__all__ = [
    "COMMANDS",
    "DIRECTIONS",
    "Cell",
    "Command",
    "Costs",
    "Direction",
    "Distances",
    "Fighter",
    "Grid",
    "Observation",
    "Played",
    "Position",
    "Rules",
    "Setup",
    "affords",
    "cell_of",
    "cost_of",
    "dash",
    "direction_to",
    "distance",
    "move",
    "opposite",
    "strike",
]

_Aimed: TypeAlias = Literal["move", "dash", "strike"]


@dataclass(frozen=True)
class Played:
    """A command as an observation reports it."""

    tag: Literal["wait", "guard", "move", "dash", "strike"]
    val: Direction | None = None
    """The direction. It is None for `wait` and `guard`."""


Command: TypeAlias = Literal["wait", "guard"] | tuple[_Aimed, Direction] | Played
"""What `observe` returns, such as `"guard"` or `("move", "east")`."""


@dataclass(frozen=True)
class Costs:
    """The energy that each command takes. Waiting is free."""

    move: int = 0
    dash: int = 1
    strike: int = 2
    guard: int = 2


@dataclass(frozen=True)
class Rules:
    """The parameters of a match. The defaults are the `standard` preset."""

    size: int = 15
    """The number of cells along a side."""
    tick_limit: int = 200
    """After this many ticks, the bot with more hp wins."""
    hp: int = 3
    """The hp that each bot starts with."""
    damage: int = 1
    """The hp that a hit removes."""
    energy_max: int = 5
    """The most energy that a bot can have. Each bot starts with it."""
    energy_regen: int = 1
    """The energy regained on each tick, before the command is paid for."""
    dash_distance: int = 2
    """The number of cells that a dash covers."""
    cost: Costs = Costs()


@dataclass(frozen=True)
class Setup:
    """The argument of `start`."""

    seed: int
    """This bot's own seed. It tells nothing about the foe's."""
    rules: Rules
    walls: list[bool]
    """Row by row: the cell (x, y) is at `y * size + x`."""


@dataclass(frozen=True)
class Fighter:
    """One of the two bots. The helpers accept it wherever they take a cell."""

    x: int
    y: int
    hp: int = 3
    energy: int = 5
    """The energy that it can spend on this tick."""
    last: Played | None = None
    """What it played on the last tick. It is None on the first."""


@dataclass(frozen=True)
class Observation:
    """The argument of `observe`."""

    tick: int
    """Ticks are numbered from 0."""
    me: Fighter
    foe: Fighter


def move(direction: Direction | None) -> Command:
    """The command to move one cell, or to wait if `direction` is None."""
    return "wait" if direction is None else ("move", direction)


def dash(direction: Direction | None) -> Command:
    """The command to move `dash_distance` cells, or to wait if `direction` is None."""
    return "wait" if direction is None else ("dash", direction)


def strike(direction: Direction | None) -> Command:
    """The command to hit the next cell after both bots have moved, or to wait if `direction` is None."""
    return "wait" if direction is None else ("strike", direction)


COMMANDS: Final[tuple[Command, ...]] = (
    "wait",
    "guard",
    *map(move, DIRECTIONS),
    *map(dash, DIRECTIONS),
    *map(strike, DIRECTIONS),
)
"""All 14 commands."""


def cost_of(rules: Rules, command: Command) -> int:
    """The energy that `command` takes."""
    tag: object
    if isinstance(command, str):
        tag = command
    elif isinstance(command, (tuple, list)):
        tag = command[0]
    elif isinstance(command, dict):
        tag = command.get("tag")
    else:
        tag = getattr(command, "tag", None)
    match tag:
        case "move":
            return rules.cost.move
        case "strike":
            return rules.cost.strike
        case "wait":
            return 0
        case "guard":
            return rules.cost.guard
        case "dash":
            return rules.cost.dash
    raise ValueError(f"{command!r} is not a command; use 'wait', 'guard', or a pair such as ('move', 'east')")


def affords(rules: Rules, fighter: Fighter, command: Command) -> bool:
    """Whether `fighter` has the energy for `command`. Without it, the command is a violation."""
    return fighter.energy >= cost_of(rules, command)
