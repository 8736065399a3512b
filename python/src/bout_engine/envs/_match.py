"""One match at a time, with any number of seats outside."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from gymnasium.error import ResetNeeded

from ._session import Asked, Session, Status, game_error


class Match:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.asked: list[int] = []
        """The seats that it is waiting for."""
        self.is_over = False
        self.finished_number: int | None = None
        """The number of the last match that ended. Two numbers alternate, so that it can be saved after a reset."""
        self._number = self._round = 0
        self._status: Status | None = None
        self._latest: dict[int, Asked] = {}
        self._setups: dict[int, Any] = {}
        self._not_asked = session.not_asked()

    def start(self, players: Sequence[Any], round: int) -> None:
        self._number = 1 if self.finished_number == 0 else 0
        self._round, self._latest, self._setups, self.is_over = round, {}, {}, False
        self._send("start", [{"match": self._number, "players": players, "round": round}])

    def act(self, actions: Mapping[int, Any]) -> None:
        """A match may end before it asks a seat outside. Then this only reports it, since a reset can't."""
        self.require_running()
        if actions:
            answer = self.session.answer
            self._send("act", [{"match": self._number, "seat": seat, **answer(actions[seat])} for seat in actions])
        for seat in actions:
            self._setups.pop(seat, None)
        self.is_over = not self.asked
        if self.is_over:
            self.finished_number = self._number

    def require_running(self) -> None:
        if self._status is None or self.is_over:
            raise ResetNeeded("no match is running; call reset() before step()")

    def observation(self, seat: int) -> Any:
        """The last one that the seat was shown."""
        return self.session.observation(self._latest.get(seat, self._not_asked))

    def raw_observation(self, seat: int) -> Any:
        return self.session.raw_observation(self._latest.get(seat, self._not_asked))

    def reward(self, seat: int) -> float:
        return self.session.reward(self._status["outcome"], seat) if self._status and self.is_over else 0.0

    def info(self, seat: int) -> dict[str, Any]:
        # The end repeats the last mask with the last observation, so that a masked policy still has a choice.
        is_shown = seat in self.asked or self.is_over
        shown = self._latest.get(seat, self._not_asked) if is_shown else self._not_asked
        info: dict[str, Any] = {}
        if self.session.has_masks:
            info["action_mask"] = self.session.masks([shown])[0]
        if self.session.lists_legal:
            info["legal"] = list(shown["legal"])
        if seat in self._setups:
            info.update(setup=self._setups[seat], seat=seat, round=self._round)
        if self._status and self.is_over:
            info.update(outcome=dict(self._status["outcome"]), hash=self._status["hash"])
        return info

    def _send(self, key: str, items: list[dict[str, Any]]) -> None:
        (status,) = self.session.client.request(json.dumps({key: items}))
        if "error" in status:
            self._status = None
            raise game_error(status)
        self._status = status
        self.asked = [asked["seat"] for asked in status["asked"]]
        for asked in status["asked"]:
            self._latest[asked["seat"]] = asked
            if "setup" in asked:
                self._setups[asked["seat"]] = asked["setup"]
