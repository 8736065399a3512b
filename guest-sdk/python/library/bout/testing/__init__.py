"""For a bot's tests in your own Python. It does not exist in a match.

Nothing is metered in a test, so each `fuel_left()` uses `FUEL_PER_READING`. A search that checks its fuel still ends.
"""

from ._mock import FUEL_PER_READING, drawn, grant, params
from ._replay import replay, step

__all__ = ["FUEL_PER_READING", "drawn", "grant", "params", "replay", "step"]
