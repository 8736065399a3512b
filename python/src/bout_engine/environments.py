"""Makes the environments. They are imported only here, so that the rest of the package works without the extra `rl`."""

from __future__ import annotations

import importlib.util
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from .options import Bot, EnvOptions, StrPath

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode
    from typing_extensions import Unpack

    from .envs.agents import AecEnv, ParallelEnv
    from .envs.single import GymEnv
    from .envs.vector import VectorEnv


def gym_env(
    game: StrPath,
    *,
    foe: Bot | Sequence[Bot] = (),
    seat: int | Literal["any"] = 0,
    name: str = "outside",
    **options: Unpack[EnvOptions],
) -> GymEnv:
    """A `gymnasium.Env` for one seat, which plays under `name`.

    `foe` is a bot that takes every other seat, or a list with one for each. With `seat="any"`, the episode's round
    chooses the seat.
    """
    _require("gym_env", "gymnasium")
    from .envs.single import GymEnv

    return GymEnv(game, foe, seat, name, options)


def vector_env(
    game: StrPath,
    *,
    n: int,
    foe: Bot | Sequence[Bot] = (),
    seat: int | Literal["any"] = 0,
    name: str = "outside",
    autoreset_mode: AutoresetMode | Literal["NextStep", "SameStep", "Disabled"] = "NextStep",
    **options: Unpack[EnvOptions],
) -> VectorEnv:
    """A `gymnasium.vector.VectorEnv` that plays like `n` of `gym_env`, in one process."""
    _require("vector_env", "gymnasium")
    from .envs.vector import VectorEnv

    return VectorEnv(game, n, foe, seat, name, autoreset_mode, options)


def parallel_env(game: StrPath, *, names: Sequence[str] | None = None, **options: Unpack[EnvOptions]) -> ParallelEnv:
    """A `pettingzoo.ParallelEnv` with an agent for each seat. `names` are the seats' names in seeds and replays."""
    _require("parallel_env", "pettingzoo")
    from .envs.agents import ParallelEnv

    return ParallelEnv(game, names, options)


def aec_env(game: StrPath, *, names: Sequence[str] | None = None, **options: Unpack[EnvOptions]) -> AecEnv:
    """A `pettingzoo.AECEnv` with an agent for each seat. `names` are the seats' names in seeds and replays."""
    _require("aec_env", "pettingzoo")
    from .envs.agents import AecEnv

    return AecEnv(game, names, options)


def _require(function: str, module: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise ModuleNotFoundError(f"{function} needs {module}; install the extra 'bout-engine[rl]'", name=module)
