"""A bot's fuel and its limits."""

from typing import NamedTuple

from . import _host
from ._host import fuel_left

__all__ = ["Budget", "budget", "fuel_left"]


class Budget(NamedTuple):
    """A bot's fuel limits."""

    fuel: int
    """The fuel granted for each `observe`."""
    bank: int
    """The most unused fuel that is saved."""


def budget() -> Budget:
    """This bot's limits, so that it can pace itself."""
    return Budget(*_host.budget())
