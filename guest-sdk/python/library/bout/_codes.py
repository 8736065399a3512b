"""Baseball's codes, and how a guess is scored."""

from array import array
from itertools import permutations
from typing import Final, NamedTuple, TypeAlias

Code: TypeAlias = int
"""Different digits, read as a decimal number: with three digits, 12 stands for 012."""


class Score(NamedTuple):
    """The result of a guess."""

    strikes: int
    """The number of right digits in the right place."""
    balls: int
    """The number of right digits in the wrong place."""


def _pack_every_code(digits: int) -> "array[int]":
    """For each code: five bits for each place, then from bit 20 one bit for each digit used. Other numbers get 0."""
    packed = array("i", [0] * 10**digits)
    for code in permutations(range(10), digits):
        number = bits = 0
        for place, digit in enumerate(code):
            number = number * 10 + digit
            bits |= digit << 5 * place | 1 << 20 + digit
        packed[number] = bits
    return packed


# The runtime imports this module in advance, so these tables cost no fuel.
_PACKED: Final = {digits: _pack_every_code(digits) for digits in (3, 4)}
_CODES: Final = {digits: tuple(code for code, bits in enumerate(table) if bits) for digits, table in _PACKED.items()}

SCORES: Final = tuple(tuple(Score(strikes, shared - strikes) for strikes in range(shared + 1)) for shared in range(5))
"""Every score, by the number of digits that the two codes share, and then by strikes."""


def check_digits(digits: int) -> None:
    if digits not in _PACKED:
        raise ValueError(f"a code has 3 or 4 digits, not {digits!r}; pass `setup.rules.digits`")


def not_a_code(number: object, digits: int) -> ValueError:
    return ValueError(f"{number!r} is not a code; use an int with {digits} different digits, counting a leading 0")


def all_codes(digits: int) -> list[Code]:
    """Every code with that many digits, in ascending order."""
    check_digits(digits)
    return list(_CODES[digits])


def is_code(number: object, digits: int) -> bool:
    """Whether `number` is an int with that many different digits."""
    check_digits(digits)
    packed = _PACKED[digits]
    return isinstance(number, int) and 0 <= number < len(packed) and packed[number] != 0


def score(guess: Code, secret: Code, digits: int) -> Score:
    """The score of `guess` against `secret`. To test many secrets at once, `CodeSet` is much cheaper."""
    try:
        packed = _PACKED[digits]
        one = packed[guess]
        other = packed[secret]
    except (LookupError, TypeError):
        one = other = 0
    if not one or not other or guess < 0 or secret < 0:
        raise not_a_code(secret if is_code(guess, digits) else guess, digits)
    # Adding 15 to each place carries into its fifth bit wherever the digits differ.
    different = ((one ^ other) + 0x7BDEF & 0x84210).bit_count()
    return SCORES[((one & other) >> 20).bit_count()][digits - different]
