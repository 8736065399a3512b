"""Seeded random numbers. Every language's SDK draws the same ones from the same seed."""

from collections.abc import MutableSequence, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")

_LOW_64_BITS = 2**64 - 1


class Rng:
    """SplitMix64. With `Rng(setup.seed)`, play differs from match to match but repeats in a replay."""

    __slots__ = ("_state",)

    def __init__(self, seed: int) -> None:
        self._state = seed & _LOW_64_BITS

    def next_u64(self) -> int:
        """The next 64 random bits."""
        bits = self._state = (self._state + 0x9E3779B97F4A7C15) & _LOW_64_BITS
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _LOW_64_BITS
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _LOW_64_BITS
        return bits ^ bits >> 31

    def below(self, bound: int) -> int:
        """An integer in `range(bound)`, or 0 if `bound` is 0. It takes one draw."""
        if not 0 <= bound <= 0xFFFFFFFF:
            raise ValueError(f"the bound {bound} is out of range; use an integer from 0 to 2**32 - 1")
        return (self.next_u64() >> 32) * bound >> 32

    def chance(self, times: int, out_of: int) -> bool:
        """True `times` times in `out_of`. It takes one draw."""
        return self.below(out_of) < times

    def pick(self, items: Sequence[_Item]) -> _Item:
        """A random item. It takes one draw, and raises IndexError with no draw if there are no items."""
        count = len(items)
        if count == 0:
            raise IndexError("cannot pick from an empty sequence; check that it has items first")
        return items[self.below(count)]

    def shuffle(self, items: MutableSequence[_Item]) -> None:
        """Puts the items in a random order, by the Fisher-Yates method from the last item down."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
