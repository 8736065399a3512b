"""Gymnasium's environment: one seat in one match."""

from collections import UserDict
from collections.abc import Sequence
from typing import Any, Literal

import gymnasium

from ..options import Bot, EnvOptions, StrPath
from ._match import Match
from ._seating import Seating, checked_seed, next_round
from ._session import SessionOwner


class GymEnv(SessionOwner, gymnasium.Env[Any, Any]):
    """See `bout_engine.gym_env`."""

    def __init__(
        self, game: StrPath, foe: Bot | Sequence[Bot], seat: int | Literal["any"], name: str, options: EnvOptions
    ) -> None:
        self._seating = Seating(game, foe, seat, name, options)
        self._session = self._seating.session
        self._match = Match(self._session)
        self._seat = 0
        self.metadata = {"render_modes": []}
        self.observation_space = self._session.observation_space()
        self.action_space = self._session.action_space()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        seed = checked_seed(seed)
        super().reset(seed=seed)
        round = next_round(seed, self.np_random)
        self._seat = self._seating.seat(round)
        self._match.start(self._seating.players(round), round)
        return self._match.observation(self._seat), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        match, seat = self._match, self._seat
        match.act({seat: action} if match.asked else {})
        return match.observation(seat), match.reward(seat), match.is_over, False, self._info()

    def raw_observation(self) -> Any:
        """The last observation, as JSON."""
        return self._match.raw_observation(self._seat)

    def save_replay(self, path: StrPath) -> None:
        """Writes the last match that ended."""
        self._session.save(self._match.finished_number, path)

    def close(self) -> None:
        self._session.client.close()

    def _info(self) -> dict[str, Any]:
        # Gymnasium's vectors split a dict into typed arrays, and fail if `winner` is 0 in one and None in another.
        info = self._match.info(self._seat)
        return {key: UserDict(value) if isinstance(value, dict) else value for key, value in info.items()}
