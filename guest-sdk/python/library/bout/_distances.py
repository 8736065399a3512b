"""Breadth-first search on a bitboard, where a few operations on one large integer advance every cell at once.

The cell (x, y) is bit `y * (size + 1) + x`. The spare column keeps a shift from joining one row to the next.
"""

from ._cells import Position, coordinates


class Distances:
    """The number of steps from one cell to every other. `Grid.distances` makes it.

    It searches only as far as the cells that it is asked about, and remembers what it has found.
    """

    __slots__ = ("_open", "_rings", "_size", "_unreached", "_x", "_y")

    def __init__(self, size: int, open_cells: int, x: int, y: int) -> None:
        self._size = size
        self._open = open_cells
        self._x = x
        self._y = y
        origin = self._open_bit(x, y)
        # Ring n has the cells that are exactly n steps away.
        self._rings = [origin]
        self._unreached = open_cells ^ origin

    def to(self, cell: Position) -> int | None:
        """The number of steps to `cell`, or None if it is a wall or no path leads there."""
        x, y = coordinates(cell)
        bit = self._open_bit(x, y)
        if not bit:
            return None
        if self._unreached & bit and not self._search_until(bit):
            return None
        # A detour adds an even number of steps, and most cells need none.
        steps = abs(x - self._x) + abs(y - self._y)
        while not self._rings[steps] & bit:
            steps += 2
        return steps

    def _open_bit(self, x: int, y: int) -> int:
        size = self._size
        return self._open & 1 << y * (size + 1) + x if 0 <= x < size and 0 <= y < size else 0

    def _search_until(self, bit: int) -> bool:
        rings = self._rings
        ring = rings[-1]
        unreached = self._unreached
        stride = self._size + 1
        while ring and not ring & bit:
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unreached
            unreached ^= ring
            rings.append(ring)
        self._unreached = unreached
        return ring != 0
