"""Gymnasium's vector environment: one seat in each of many matches, with one request for each step of them all."""

import json
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array, iterate
from numpy.typing import NDArray

from ..errors import InputError
from ..options import Bot, EnvOptions, StrPath
from ._seating import Seating, checked_seed, next_round
from ._session import Asked, SessionOwner, Status, game_error


class VectorEnv(SessionOwner, gymnasium.vector.VectorEnv[Any, Any, NDArray[Any]]):
    """See `bout_engine.vector_env`.

    The environment at `index` alternates between the match numbers 2 * index and 2 * index + 1, so that its last
    finished match can be saved during the next. bout answers in the order of the numbers, and so of the indices.
    """

    def __init__(
        self,
        game: StrPath,
        n: int,
        foe: Bot | Sequence[Bot],
        seat: int | Literal["any"],
        name: str,
        autoreset_mode: AutoresetMode | str,
        options: EnvOptions,
    ) -> None:
        modes = [mode.value for mode in AutoresetMode]
        if not isinstance(autoreset_mode, AutoresetMode) and autoreset_mode not in modes:
            raise InputError(f"there is no autoreset_mode {autoreset_mode!r}; use one of {modes}")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._seating = Seating(game, foe, seat, name, options)
        self._session = session = self._seating.session
        with session.closing_on_error():
            most = session.game["max_matches"] // 2
            if not isinstance(n, Integral) or not 1 <= n <= most:
                raise InputError(f"n is {n!r}, but one process plays 1 to {most} of this game; use several for more")
        self.num_envs = n = int(n)
        self.metadata = {"render_modes": [], "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = session.observation_space()
        self.single_action_space = session.action_space()
        self.observation_space = batch_space(self.single_observation_space, n)
        self.action_space = batch_space(self.single_action_space, n)

        self._generators: list[np.random.Generator] = [np.random.default_rng() for _ in range(n)]
        self._numbers: list[int] = [2 * index for index in range(n)]
        self._finished_numbers: list[int | None] = [None] * n
        self._rounds: list[int] = [0] * n
        self._latest: list[Asked] = [session.not_asked()] * n
        self._is_running: bool = False
        # The environments that have terminated and were not reset.
        self._over: set[int] = set()
        # Matches that ended before they asked the seat. A reset can't report that, so the next step does.
        self._unreported: dict[int, Status] = {}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """The environment at `index` gets `seed + index`. `options={"reset_mask": mask}` resets only some."""
        n = self.num_envs
        if isinstance(seed, Sequence):
            seeds = [checked_seed(one) for one in seed]
        else:
            first = checked_seed(seed)
            seeds = [None if first is None else checked_seed(first + index) for index in range(n)]
            super().reset(seed=first)
        chosen = np.asarray((options or {}).get("reset_mask", [True] * n), bool)
        if len(seeds) != n or chosen.shape != (n,):
            raise InputError(f"a list of seeds or a reset_mask has the wrong length; give {n} items")
        if not self._is_running and not chosen.all():
            raise ResetNeeded("no match is running; call reset() without a reset_mask first")
        starting = np.flatnonzero(chosen).tolist()
        for index in starting:
            if seeds[index] is not None:
                self._generators[index] = np.random.default_rng(seeds[index])
        self._exchange({index: seeds[index] for index in starting}, [], "")
        self._is_running = True
        return self._observations(), self._infos(starting)

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        n = self.num_envs
        if not self._is_running:
            raise ResetNeeded("no match is running; call reset() before step()")
        if self._over and self.autoreset_mode is AutoresetMode.DISABLED:
            raise ResetNeeded(f"the environments {sorted(self._over)} have ended; reset them with a reset_mask")
        starting = sorted(self._over)
        idle = self._over | self._unreported.keys()
        acting = [index for index in range(n) if index not in idle]
        ended = dict(self._unreported)
        ended |= self._exchange(dict.fromkeys(starting), acting, self._acts(actions, acting))

        rewards, terminations = np.zeros(n), np.zeros(n, bool)
        for index, status in ended.items():
            rewards[index] = self._session.reward(status["outcome"], self._seating.seat(self._rounds[index]))
            terminations[index] = True
            self._finished_numbers[index] = self._numbers[index]
            self._unreported.pop(index, None)
            self._over.add(index)
        endings: dict[str, Any] = {}
        for key in ("outcome", "hash"):
            endings |= self._sparse(key, {index: status[key] for index, status in ended.items()})

        if ended and self.autoreset_mode is AutoresetMode.SAME_STEP:
            starting = sorted(ended)
            final = {index: self._session.observation(self._latest[index]) for index in starting}
            endings = {"final_info": self._infos([]) | endings, "_final_info": terminations.copy()}
            endings |= self._sparse("final_obs", final)
            self._exchange(dict.fromkeys(starting), [], "")
        return self._observations(), rewards, terminations, np.zeros(n, bool), self._infos(starting) | endings

    def raw_observation(self, index: int) -> Any:
        """The last observation of one environment, as JSON."""
        return self._session.raw_observation(self._latest[self._checked_index(index)])

    def save_replay(self, path: StrPath, index: int) -> None:
        """Writes the last match that ended in one environment."""
        self._session.save(self._finished_numbers[self._checked_index(index)], path)

    def close_extras(self, **kwargs: Any) -> None:
        self._session.client.close()

    def __enter__(self) -> "VectorEnv":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _checked_index(self, index: int) -> int:
        if not 0 <= index < self.num_envs:
            raise InputError(f"there is no environment {index}; give an index from 0 to {self.num_envs - 1}")
        return index

    def _acts(self, actions: Any, acting: Sequence[int]) -> str:
        """The items of `act`, as JSON."""
        numbers, session = self._numbers, self._session
        if session.commands is None:
            members = list(iterate(self.action_space, actions))
            if len(members) != self.num_envs:
                raise InputError(f"there are {len(members)} actions; give one for each of {self.num_envs} environments")
            return ",".join(json.dumps({"match": numbers[index], **session.answer(members[index])}) for index in acting)
        array = np.asarray(actions)
        if array.shape != (self.num_envs,) or array.dtype.kind not in "iu":
            raise InputError(f"the actions are {array.dtype} of the shape {array.shape}; give {self.num_envs} integers")
        for extreme in (array.min(), array.max()):
            session.to_command(int(extreme))
        # Formatting is several times as fast as json.dumps.
        chosen = array.tolist()
        return ",".join([f'{{"match":{numbers[index]},"action":{chosen[index]}}}' for index in acting])

    def _exchange(self, seeds: Mapping[int, int | None], acting: Sequence[int], acts: str) -> dict[int, Status]:
        """Starts a match for each key of `seeds` and acts in others. Returns the matches that the acts ended."""
        starts = json.dumps([self._next_start(index, seed) for index, seed in seeds.items()])
        statuses = self._session.client.request(f'{{"start":{starts},"act":[{acts}]}}')
        self._over -= seeds.keys()
        for index in seeds:
            self._unreported.pop(index, None)
        latest, ended = self._latest, {}
        for index, status in zip(sorted([*seeds, *acting]), statuses, strict=True):
            if asked := status["asked"]:
                latest[index] = asked[0]
            elif "error" in status:
                self._is_running = False
                raise game_error(status)
            elif index in seeds:
                latest[index], self._unreported[index] = self._session.not_asked(), status
            else:
                ended[index] = status
        return ended

    def _next_start(self, index: int, seed: int | None) -> dict[str, Any]:
        if self._numbers[index] == self._finished_numbers[index]:
            self._numbers[index] ^= 1
        self._rounds[index] = round = next_round(seed, self._generators[index])
        return {"match": self._numbers[index], "players": self._seating.players(round), "round": round}

    def _observations(self) -> Any:
        if self._session.game["packed"]:
            return self._session.packed_observations(self._latest)
        space, members = self.single_observation_space, [self._session.observation(asked) for asked in self._latest]
        empty: Any = create_empty_array(space, self.num_envs)
        return concatenate(space, members, empty)

    def _infos(self, started: Sequence[int]) -> dict[str, Any]:
        latest = self._latest
        infos: dict[str, Any] = {}
        if self._session.has_masks:
            infos |= {"action_mask": self._session.masks(latest), "_action_mask": np.ones(self.num_envs, bool)}
        if self._session.lists_legal:
            infos |= self._sparse("legal", {index: list(asked["legal"]) for index, asked in enumerate(latest)})
        if rounds := {index: self._rounds[index] for index in started if "setup" in latest[index]}:
            infos |= self._sparse("setup", {index: latest[index]["setup"] for index in rounds})
            infos |= self._sparse("seat", {index: self._seating.seat(rounds[index]) for index in rounds}, np.int64)
            infos |= self._sparse("round", rounds, np.int64)
        return infos

    def _sparse(self, key: str, values: Mapping[int, Any], dtype: type[Any] = object) -> dict[str, NDArray[Any]]:
        """Gymnasium's form of an info that only some environments have: `_key` marks those."""
        if not values:
            return {}
        array = np.full(self.num_envs, None if dtype is object else 0, dtype)
        is_given = np.zeros(self.num_envs, bool)
        for index, value in values.items():
            array[index], is_given[index] = value, True
        return {key: array, f"_{key}": is_given}
