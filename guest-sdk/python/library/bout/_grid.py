"""The arena's walls, and shortest paths around them. Fighters are not obstacles."""

from collections.abc import Sequence
from math import isqrt

from ._cells import DIRECTIONS, Cell, Direction, Position, coordinates, offset
from ._distances import Distances

_WALLS_TO_OPEN_DIGITS = bytes.maketrans(b"\0\1", b"10")

# The cached searches cover at most this many cells in total, which keeps them to a few megabytes.
_MAX_CACHED_CELLS = 2**18


class Grid:
    """The walls of a match. Make one in `start`, with `Grid(setup.walls)`. Outside the grid counts as wall."""

    __slots__ = ("_neighbours", "_open", "_rows", "_searches", "_walls", "size")

    size: int
    """The number of cells along a side."""

    def __init__(self, walls: Sequence[bool]) -> None:
        size = self.size = isqrt(len(walls))
        if size == 0 or size * size != len(walls):
            raise ValueError(f"{len(walls)} cells do not make a square grid; pass `setup.walls`")
        self._walls = bytes(walls)
        digits = self._walls.translate(_WALLS_TO_OPEN_DIGITS)
        # Bit x of row y is set if that cell is open.
        self._rows = [int(digits[start : start + size][::-1], 2) for start in range(0, size * size, size)]
        self._open = sum(row << y * (size + 1) for y, row in enumerate(self._rows))
        self._neighbours: dict[tuple[int, int], tuple[tuple[Direction, Cell], ...]] = {}
        self._searches: dict[tuple[int, int], Distances] = {}

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Grid":
        """A grid from a picture in which `#` is a wall, for tests: `Grid.from_rows(["...", ".#.", "..."])`."""
        if any(len(row) != len(rows) for row in rows):
            raise ValueError(f"the picture is not square; give each of its {len(rows)} rows {len(rows)} characters")
        return cls([cell == "#" for row in rows for cell in row])

    def is_open(self, cell: Position) -> bool:
        """Whether `cell` is on the grid and is not a wall."""
        x, y = coordinates(cell)
        return self._is_open(x, y)

    def step(self, origin: Position, direction: Direction) -> Cell | None:
        """Where a move ends, or None if a wall is in the way."""
        x, y = coordinates(origin)
        dx, dy = offset(direction)
        return Cell(x + dx, y + dy) if self._is_open(x + dx, y + dy) else None

    def dash_landing(self, origin: Position, direction: Direction, distance: int) -> Cell | None:
        """Where a dash of `distance` cells ends, or None if a wall is in the way."""
        x, y = coordinates(origin)
        dx, dy = offset(direction)
        for _ in range(distance):
            x += dx
            y += dy
            if not self._is_open(x, y):
                return None
        return Cell(x, y)

    def neighbours(self, cell: Position) -> tuple[tuple[Direction, Cell], ...]:
        """The open cells next to `cell`, as pairs `(direction, cell)` in the order of `DIRECTIONS`."""
        key = coordinates(cell)
        found = self._neighbours.get(key)
        if found is None:
            pairs: list[tuple[Direction, Cell]] = [(way, end) for way in DIRECTIONS if (end := self.step(key, way))]
            found = self._neighbours[key] = tuple(pairs)
        return found

    def distances(self, origin: Position) -> Distances:
        """The number of steps from `origin` to every cell: `grid.distances(seen.foe).to(seen.me)`."""
        key = coordinates(origin)
        found = self._searches.get(key)
        if found is None:
            if len(self._searches) * len(self._walls) >= _MAX_CACHED_CELLS:
                self._searches.clear()
            found = self._searches[key] = Distances(self.size, self._open, *key)
        return found

    def step_toward(self, origin: Position, target: Position) -> Direction | None:
        """The first step of a shortest path. If there are several, it is the first of them in `DIRECTIONS`.

        It is None if the two cells are the same, or if there is no path.
        """
        x, y = coordinates(origin)
        to_x, to_y = coordinates(target)
        if (x == to_x and y == to_y) or not self._is_open(x, y) or not self._is_open(to_x, to_y):
            return None
        # Walls are sparse, so there is usually a path with no detour, which is cheaper to find.
        if y != to_y and self._joins_without_detour(x, y - 1 if to_y < y else y + 1, to_x, to_y):
            return "north" if to_y < y else "south"
        if x != to_x and self._joins_without_detour(x - 1 if to_x < x else x + 1, y, to_x, to_y):
            return "west" if to_x < x else "east"
        from_target = self.distances(target)
        steps = from_target.to(origin)
        if steps is not None:
            for direction, cell in self.neighbours(origin):
                if from_target.to(cell) == steps - 1:
                    return direction
        return None

    def _is_open(self, x: int, y: int) -> bool:
        size = self.size
        return 0 <= x < size and 0 <= y < size and not self._walls[y * size + x]

    def _joins_without_detour(self, x: int, y: int, to_x: int, to_y: int) -> bool:
        """Whether some path between two cells of the grid is as short as it would be with no walls."""
        if x > to_x:
            x, y, to_x, to_y = to_x, to_y, x, y
        reached = 1 << x
        for row in self._rows[y : to_y + 1] if y <= to_y else reversed(self._rows[to_y : y + 1]):
            reached &= row
            # The sum's carry runs east from each reached cell until it meets a wall.
            reached |= (row + reached ^ row) & row
        return reached >> to_x & 1 == 1
