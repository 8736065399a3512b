"""Controls the mock host that a bot has in unit tests. Import it from tests only.

Nothing is metered in a test, so each `fuel_left()` uses `FUEL_PER_READING`. A search that checks its fuel still ends.
"""

from typing import Final

__all__ = ["FUEL_PER_READING", "grant", "params"]

FUEL_PER_READING: Final = 10_000

params: Final[dict[str, str]] = {}
"""The text that `bout.param` finds for each key."""

_budget: tuple[int, int]
_fuel_left: int


def grant(fuel: int = 20_000_000, bank: int = 100_000_000) -> None:
    """Sets the limits and fills the bank, as before a match's first `observe`. The defaults are the engine's."""
    global _budget, _fuel_left
    _budget = (fuel, bank)
    _fuel_left = fuel + bank


def _read_fuel() -> int:
    global _fuel_left
    reading = _fuel_left
    _fuel_left = max(0, reading - FUEL_PER_READING)
    return reading


grant()
