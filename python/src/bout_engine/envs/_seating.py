"""Who sits where in an episode, and in which round of the league it is played."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, Literal

import numpy as np

from .._flags import several
from ..errors import InputError
from ..options import Bot, StrPath
from ._session import Session

_ROUNDS = 2**63


def checked_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, Integral) or not 0 <= int(seed) < _ROUNDS:
        raise InputError(f"the seed is {seed!r}, but it numbers a round; give a whole number from 0 to 2**63 - 1")
    return int(seed)


def next_round(seed: int | None, generator: np.random.Generator) -> int:
    """A seed is its own round. Later rounds are drawn, since counting on would repeat the next seed's episodes."""
    return int(generator.integers(_ROUNDS)) if seed is None else seed


class Seating:
    """One seat outside among bots. It starts the session, since the foes decide its flags."""

    def __init__(
        self, game: StrPath, foe: Bot | Sequence[Bot], seat: int | Literal["any"], name: str, options: Mapping[str, Any]
    ) -> None:
        bots = several(foe)
        is_list = isinstance(foe, Sequence) and not isinstance(foe, str)
        # As in `bout match`, the number of bots chooses among the numbers of seats that a game allows.
        self.session = Session(game, bots, {"seats": len(bots) + 1, **options} if is_list and bots else options)
        title, seats, names = (self.session.game[key] for key in ("game", "seats", "bots"))
        self._foes: list[Any] = names if is_list else names * (seats - 1)
        self._seat, self._name = seat, name
        with self.session.closing_on_error():
            if len(self._foes) != seats - 1:
                raise InputError(
                    f"{title} has {seats} seats, but `foe` has {len(bots)} bots; "
                    f"give one bot for all the other seats, or a list of {seats - 1}"
                )
            if seat != "any" and not (isinstance(seat, Integral) and 0 <= seat < seats):
                raise InputError(f"{title} has no seat {seat!r}; give a number from 0 to {seats - 1}, or 'any'")

    def seat(self, round: int) -> int:
        return round % self.session.seats if self._seat == "any" else int(self._seat)

    def players(self, round: int) -> list[Any]:
        seat = self.seat(round)
        return [*self._foes[:seat], {"outside": self._name}, *self._foes[seat:]]
