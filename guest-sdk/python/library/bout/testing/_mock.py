"""The mock host that a bot has in tests."""

from dataclasses import dataclass
from typing import Any, Final

FUEL_PER_READING: Final = 10_000

params: Final[dict[str, str]] = {}
"""The text that `bout.param` finds for each key."""

drawn: Final[list[dict[str, Any]]] = []
"""The shapes that `bout.draw` was given."""


@dataclass
class Meter:
    fuel: int = 0
    bank: int = 0
    left: int = 0


meter: Final = Meter()


def grant(fuel: int = 20_000_000, bank: int = 100_000_000) -> None:
    """Sets the limits and fills the bank, as before a match's first `observe`. The defaults are the engine's."""
    meter.fuel, meter.bank, meter.left = fuel, bank, fuel + bank


grant()
