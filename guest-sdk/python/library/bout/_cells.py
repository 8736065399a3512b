"""The arena's cells and directions."""

from typing import Final, Literal, NamedTuple, Protocol, TypeAlias

Direction: TypeAlias = Literal["north", "south", "east", "west"]
"""North is `y - 1`, and east is `x + 1`."""

DIRECTIONS: Final[tuple[Direction, ...]] = ("north", "south", "east", "west")
"""Every direction, in the order in which the path helpers try them."""

_OFFSETS: Final[dict[Direction, tuple[int, int]]] = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_BY_OFFSET: Final[dict[tuple[int, int], Direction]] = {step: way for way, step in _OFFSETS.items()}


class Cell(NamedTuple):
    """A place on the grid. `(0, 0)` is the north-west corner."""

    x: int
    y: int


class _HasCoordinates(Protocol):
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


Position: TypeAlias = tuple[int, int] | _HasCoordinates
"""What the helpers accept as a cell: a `Cell`, a tuple `(x, y)`, or an object with `x` and `y`, such as a fighter."""


def coordinates(position: Position) -> tuple[int, int]:
    return position if isinstance(position, tuple) else (position.x, position.y)


def offset(direction: Direction) -> tuple[int, int]:
    try:
        return _OFFSETS[direction]
    except KeyError:
        raise ValueError(f"{direction!r} is not a direction; use 'north', 'south', 'east' or 'west'") from None


def cell_of(position: Position) -> Cell:
    """The cell that a fighter is on, as a value that can be compared and used as a key."""
    return Cell(*coordinates(position))


def opposite(direction: Direction) -> Direction:
    """The direction that leads back."""
    dx, dy = offset(direction)
    return _BY_OFFSET[-dx, -dy]


def distance(one: Position, other: Position) -> int:
    """The number of steps between two cells if there were no walls."""
    x, y = coordinates(one)
    other_x, other_y = coordinates(other)
    return abs(x - other_x) + abs(y - other_y)


def direction_to(origin: Position, target: Position) -> Direction | None:
    """The direction of `target` if it is next to `origin`, which is where to strike. Otherwise None."""
    x, y = coordinates(origin)
    target_x, target_y = coordinates(target)
    return _BY_OFFSET.get((target_x - x, target_y - y))
