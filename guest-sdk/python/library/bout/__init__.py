"""The library for bout's Python bots: fuel, parameters, drawing, random numbers, and helpers for the built-in games.

A bot is a file that defines `observe(seen)`, and optionally `start(setup)`. `print` writes to the bot's log.
"""

from . import arena, baseball, draw
from ._fuel import Budget, budget, fuel_left
from ._params import param
from ._rng import Rng

__all__ = ["Budget", "Rng", "arena", "baseball", "budget", "draw", "fuel_left", "param"]
