"""A running `bout env` and its game: what all the environments have in common."""

import contextlib
import copy
import functools
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._flags import flags_of
from ..errors import BoutError, GameError, InputError
from ..options import StrPath
from ._client import Client
from ._codecs import Choice, codec_of

Status: TypeAlias = dict[str, Any]
"""An item of `matches` in docs/env.md."""
Asked: TypeAlias = dict[str, Any]
"""An item of `asked` there."""


class Session:
    def __init__(self, game: StrPath, bots: Sequence[object], options: Mapping[str, object]) -> None:
        keywords = {"legal": True, **options, "game": game, "bots": bots, "packed": True}
        if "seed" in keywords:
            raise InputError("an environment takes no `seed`; give it to reset(), or give `league_seed`")
        keywords["seed"] = keywords.pop("league_seed", None)
        self.client = Client(flags_of(keywords))
        self.game = game_line = self.client.greeting
        self.seats: int = game_line["seats"]
        self.commands: list[Any] | None = game_line["actions"]
        self.has_masks: bool = game_line["legal"] and self.commands is not None
        self.lists_legal: bool = game_line["legal"] and self.commands is None
        self._observation = codec_of(game_line["types"]["observation"])
        self._command = codec_of(game_line["types"]["command"])
        self._action = self._command if self.commands is None else Choice(self.commands, "<u2")
        self._layout = self._observation.layout() if game_line["packed"] else None

    def observation_space(self) -> spaces.Space[Any]:
        return copy.deepcopy(self._observation.space)

    def action_space(self) -> spaces.Space[Any]:
        return copy.deepcopy(self._action.space)

    def not_asked(self) -> Asked:
        """For a seat that the game has not asked: an observation of zeros, and no legal command."""
        return {
            "observation": self._observation.zero,
            "packed": "00" * (self._layout.itemsize if self._layout is not None else 0),
            "mask": "00" * ((len(self.commands or []) + 7) // 8),
            "legal": [],
        }

    def observation(self, asked: Asked) -> Any:
        if self._layout is None:
            return self._observation.from_json(asked["observation"])
        return self._observation.unpack(np.frombuffer(bytes.fromhex(asked["packed"]), self._layout)[0, ...])

    def packed_observations(self, batch: Sequence[Asked]) -> Any:
        packed = bytes.fromhex("".join([asked["packed"] for asked in batch]))
        return self._observation.unpack(np.frombuffer(packed, self._layout))

    def raw_observation(self, asked: Asked) -> Any:
        return self._observation.to_json(self.observation(asked))

    def masks(self, batch: Sequence[Asked]) -> NDArray[np.int8]:
        packed = np.frombuffer(bytes.fromhex("".join([asked["mask"] for asked in batch])), np.uint8)
        bits = np.unpackbits(packed.reshape(len(batch), -1), axis=1, count=len(self.commands or []), bitorder="little")
        return bits.view(np.int8)

    def to_command(self, action: Any) -> Any:
        with _explaining(action, "an action of this game; see action_space"):
            return self._action.to_json(action)

    def to_action(self, command: Any) -> Any:
        with _explaining(command, "a command of this game; see its WIT"):
            member = self._command.from_json(command)
            return member if self.commands is None else self._action_of_command[self._key(member)]

    def answer(self, action: Any) -> dict[str, Any]:
        """The part of an item of `act` that says what to play."""
        command = self.to_command(action)
        return {"command": command} if self.commands is None else {"action": int(action)}

    def reward(self, outcome: Mapping[str, Any], seat: int) -> float:
        # There are no scores if forfeits ended the match.
        if outcome["scores"] is not None and (self.game["rank_by"] == "score" or self.seats == 1):
            return float(outcome["scores"][seat])
        places: list[int] = outcome["places"]
        lead = sum((place > places[seat]) - (place < places[seat]) for place in places)
        return lead / max(self.seats - 1, 1)

    def save(self, match: int | None, path: StrPath) -> None:
        if match is None:
            raise BoutError("no match has ended yet, so there is no replay; play an episode to its end")
        # bout stays in the folder in which it was started, and Python may not.
        self.client.request(json.dumps({"save": [{"match": match, "out": os.path.abspath(path)}]}))

    @contextlib.contextmanager
    def closing_on_error(self) -> Iterator[None]:
        """For a constructor, whose traceback would keep the process alive."""
        try:
            yield
        except BaseException:
            self.client.close()
            raise

    @functools.cached_property
    def _action_of_command(self) -> dict[str, int]:
        members = map(self._command.from_json, self.commands or [])
        return {self._key(member): action for action, member in enumerate(members)}

    def _key(self, member: Any) -> str:
        """The same for every way of writing one command."""
        return repr(self._command.to_json(member))


class SessionOwner:
    """The methods that every environment adds to its library's interface."""

    _session: Session

    @property
    def game(self) -> dict[str, Any]:
        """The first line of `bout env`: `game`, `seats`, `rules`, `rank_by`, `types` and more."""
        return self._session.game

    def to_command(self, action: Any) -> Any:
        """The command that an action plays, as JSON."""
        return copy.deepcopy(self._session.to_command(action))

    def to_action(self, command: Any) -> Any:
        """The action that plays a command, such as `"guard"`, `("move", "east")` or a command as JSON."""
        return self._session.to_action(command)


def game_error(status: Status) -> GameError:
    return GameError(f"{status['error']}\nThe match was dropped; call reset() to go on.")


@contextlib.contextmanager
def _explaining(value: Any, expected: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, LookupError) as error:
        cause = f"it has no key {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{value!r:.200} is not {expected} ({cause})") from None
