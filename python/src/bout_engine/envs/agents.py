"""PettingZoo's environments: an agent for every seat of one match."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import pettingzoo
from gymnasium import spaces

from ..errors import InputError
from ..options import EnvOptions, StrPath
from ._match import Match
from ._seating import checked_seed, next_round
from ._session import Session, SessionOwner

_Env = TypeVar("_Env", bound="_AllSeats")


class _AllSeats(SessionOwner):
    render_mode = None

    def __init__(self, game: StrPath, names: Sequence[str] | None, options: EnvOptions) -> None:
        self._session = session = Session(game, [], {"seats": len(names), **options} if names else options)
        with session.closing_on_error():
            if names is not None and (isinstance(names, str) or len(names) != session.seats):
                raise InputError(f"`names` is {names!r}; give a list with a name for each of the {session.seats} seats")
        self._players: list[Any] = [{"outside": name} for name in names] if names else [None] * session.seats
        self._match = Match(session)
        self._generator = np.random.default_rng()
        self.metadata: dict[str, Any] = {"name": session.game["game"], "render_modes": []}
        self.possible_agents = [f"seat_{seat}" for seat in range(session.seats)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: session.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: session.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def raw_observation(self, agent: str) -> Any:
        """The agent's last observation, as JSON."""
        return self._match.raw_observation(self._seat_of(agent))

    def save_replay(self, path: StrPath) -> None:
        """Writes the last match that ended."""
        self._session.save(self._match.finished_number, path)

    def close(self) -> None:
        self._session.client.close()

    def __enter__(self: _Env) -> _Env:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _seat_of(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise InputError(f"there is no agent {agent!r}; use one of {self.possible_agents}")
        return self.possible_agents.index(agent)

    def _start(self, seed: int | None) -> None:
        seed = checked_seed(seed)
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self._match.start(self._players, next_round(seed, self._generator))
        self.agents = list(self.possible_agents)

    def _rewards(self) -> dict[str, float]:
        return {agent: self._match.reward(seat) for seat, agent in enumerate(self.possible_agents)}

    def _infos(self) -> dict[str, dict[str, Any]]:
        match = self._match
        return {
            agent: {**match.info(seat), "asked": seat in match.asked} for seat, agent in enumerate(self.possible_agents)
        }


class ParallelEnv(_AllSeats, pettingzoo.ParallelEnv[str, Any, Any]):
    """See `bout_engine.parallel_env`. An action counts only if the agent's last info had `asked`."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
        self._start(seed)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], dict[str, dict[str, Any]]]:
        match, agents = self._match, self.possible_agents
        match.require_running()
        if missing := [agents[seat] for seat in match.asked if agents[seat] not in actions]:
            raise InputError(f"there is no action for {missing}; give one for each agent whose info has `asked`")
        match.act({seat: actions[agents[seat]] for seat in match.asked})
        if match.is_over:
            self.agents = []
        terminations, truncations = dict.fromkeys(agents, match.is_over), dict.fromkeys(agents, False)
        return self._observations(), self._rewards(), terminations, truncations, self._infos()

    def _observations(self) -> dict[str, Any]:
        return {agent: self._match.observation(seat) for seat, agent in enumerate(self.possible_agents)}


class AecEnv(_AllSeats, pettingzoo.AECEnv[str, Any, Any]):
    """See `bout_engine.aec_env`. Seats that are asked at once act in order, and don't see each other's commands."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._start(seed)
        self._update()

    def step(self, action: Any) -> None:
        if self._match.is_over and self.agents:
            self._was_dead_step(action)
            return
        self._match.act({seat: action for seat in self._match.asked[:1]})
        self._update()

    def observe(self, agent: str) -> Any:
        return self._match.observation(self._seat_of(agent))

    def _update(self) -> None:
        self.agent_selection = self.possible_agents[self._match.asked[0] if self._match.asked else 0]
        self.rewards = self._rewards()
        # Only the end has a reward, so there is nothing to add up.
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, self._match.is_over)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = self._infos()
