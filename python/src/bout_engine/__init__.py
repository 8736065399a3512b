"""bout's commands as functions, and its games as environments for Gymnasium and PettingZoo."""

from . import options, results
from ._binary import binary
from .commands import (
    bots,
    build,
    check,
    compare,
    league,
    match,
    merge,
    new,
    profile,
    report,
    rerun,
    show,
    sweep,
    tune,
    verify,
)
from .environments import aec_env, gym_env, parallel_env, vector_env
from .errors import BoutError, BoutWarning, GameError, HostError, InputError, MismatchError

__all__ = [
    "BoutError",
    "BoutWarning",
    "GameError",
    "HostError",
    "InputError",
    "MismatchError",
    "aec_env",
    "binary",
    "bots",
    "build",
    "check",
    "compare",
    "gym_env",
    "league",
    "match",
    "merge",
    "new",
    "options",
    "parallel_env",
    "profile",
    "report",
    "rerun",
    "results",
    "show",
    "sweep",
    "tune",
    "vector_env",
    "verify",
]
