"""Sets of codes as large integers, in which bit n stands for the code n. One operation then tests every code."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Protocol, overload

from ._codes import SCORES, Code, Score, all_codes, check_digits, is_code, not_a_code


class _Scored(Protocol):
    @property
    def guess(self) -> Code: ...
    @property
    def strikes(self) -> int: ...
    @property
    def balls(self) -> int: ...


class _Masks:
    """The codes of one length: all of them, those with a digit in a given place, and those with it in any place."""

    def __init__(self, digits: int) -> None:
        self.every = 0
        self.placed = [[0] * 10 for _ in range(digits)]
        self.anywhere = [0] * 10
        for code in all_codes(digits):
            bit = 1 << code
            self.every |= bit
            for place in range(digits):
                digit = code // 10**place % 10
                self.placed[place][digit] |= bit
                self.anywhere[digit] |= bit


_MASKS: Final = {digits: _Masks(digits) for digits in (3, 4)}


def _group_by_count(bits: int, a: int, b: int, c: int, d: int = 0) -> tuple[int, ...]:
    """Splits `bits` into those that are set in exactly 0, 1, 2, 3 and 4 of the masks, with a binary adder."""
    one_of_ab = a ^ b
    one_of_cd = c ^ d
    both_ab = a & b
    both_cd = c & d
    odd = bits & (one_of_ab ^ one_of_cd)
    two_or_three = bits & (both_ab ^ both_cd ^ one_of_ab & one_of_cd)
    three = odd & two_or_three
    four = both_ab & both_cd & bits
    return bits ^ (odd | two_or_three | four), odd ^ three, two_or_three ^ three, three, four


class CodeSet(Sequence[Code]):
    """An immutable set of codes that is cheap to filter. It is also a sequence, in ascending order.

    `CodeSet(digits)` has every code, and `CodeSet(digits, codes)` has the given ones.
    """

    __slots__ = ("_bits", "digits")

    digits: int
    """The number of digits in each code."""

    def __init__(self, digits: int, codes: Iterable[Code] | None = None) -> None:
        check_digits(digits)
        self.digits = digits
        self._bits = _MASKS[digits].every if codes is None else 0
        for code in () if codes is None else codes:
            if not is_code(code, digits):
                raise not_a_code(code, digits)
            self._bits |= 1 << code

    def fitting(self, scored: _Scored) -> "CodeSet":
        """The codes that would give this guess this score if they were the secret: `left.fitting(seen.mine)`."""
        by_strikes, by_shared = self._compare(scored.guess)
        strikes = scored.strikes
        shared = strikes + scored.balls
        return self._with(by_strikes[strikes] & by_shared[shared] if 0 <= strikes <= shared <= self.digits else 0)

    def split(self, guess: Code) -> dict[Score, "CodeSet"]:
        """For each score that `guess` can get, the codes that would be left. The order is by strikes, then by balls."""
        by_strikes, by_shared = self._compare(guess)
        return {
            SCORES[shared][strikes]: self._with(bits)
            for strikes, with_strikes in enumerate(by_strikes)
            if with_strikes
            for shared in range(strikes, self.digits + 1)
            if (bits := with_strikes & by_shared[shared])
        }

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __contains__(self, code: object) -> bool:
        return isinstance(code, int) and code >= 0 and self._bits >> code & 1 == 1

    def __iter__(self) -> Iterator[Code]:
        text = f"{self._bits:b}"
        last = len(text) - 1
        found = text.rfind("1")
        while found >= 0:
            yield last - found
            found = text.rfind("1", 0, found)

    @overload
    def __getitem__(self, index: int) -> Code: ...
    @overload
    def __getitem__(self, index: slice) -> list[Code]: ...
    def __getitem__(self, index: int | slice) -> Code | list[Code]:
        if isinstance(index, slice):
            return list(self)[index]
        bits = self._bits
        count = bits.bit_count()
        if not -count <= index < count:
            raise IndexError(f"there is no index {index} in a set of {count} codes; check its length first")
        low = (bits ^ bits - 1).bit_length() - 1
        if index == 0:
            return low
        # The code is the highest bit that has enough set bits from there up.
        needed = count - index % count
        high = bits.bit_length()
        while high - low > 1:
            middle = (low + high) // 2
            if (bits >> middle).bit_count() >= needed:
                low = middle
            else:
                high = middle
        return low

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CodeSet) and self.digits == other.digits and self._bits == other._bits

    def __hash__(self) -> int:
        return hash(self._bits)

    def __repr__(self) -> str:
        return f"CodeSet({self.digits}, {list(self)})"

    def _with(self, bits: int) -> "CodeSet":
        subset = object.__new__(CodeSet)
        subset.digits = self.digits
        subset._bits = bits
        return subset

    def _compare(self, guess: Code) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The codes grouped by their strikes against `guess`, and by the number of digits that they share with it."""
        if not is_code(guess, self.digits):
            raise not_a_code(guess, self.digits)
        masks = _MASKS[self.digits]
        placed = []
        anywhere = []
        for by_digit in masks.placed:
            digit = guess % 10
            guess //= 10
            placed.append(by_digit[digit])
            anywhere.append(masks.anywhere[digit])
        return _group_by_count(self._bits, *placed), _group_by_count(self._bits, *anywhere)
