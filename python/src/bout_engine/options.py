"""The keywords that several functions share. Each is the flag of that name, which `bout COMMAND --help` describes."""

import os
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

StrPath: TypeAlias = str | os.PathLike[str]
Bot: TypeAlias = StrPath
"""A house bot's name, a file or a folder. `"NAME=BOT"` names it."""
Bots: TypeAlias = Sequence[Bot] | Mapping[str, Bot]
"""A mapping gives each bot its name."""
Amount: TypeAlias = int | str
"""A number, or a text such as `"2M"` or `"64MiB"`."""


class HostOptions(TypedDict, total=False):
    jobs: int
    backend: Literal["native", "pulley"]
    log_limit: Amount
    engine: str | Sequence[str]


class LimitOptions(HostOptions, total=False):
    fuel: Amount
    bank: Amount
    start_fuel: Amount
    memory: Amount
    faults: int
    params: Mapping[str, object]
    """By `"NAME.KEY"`."""


class PlayOptions(LimitOptions, total=False):
    seats: int
    rules: StrPath
    set: Mapping[str, object]
    salts: Mapping[str, str]
    limits: Mapping[str, Amount]
    """By `"NAME.LIMIT"`."""


class MatchOptions(PlayOptions, total=False):
    game: StrPath
    seed: str | int


class LeagueOptions(MatchOptions, total=False):
    per_pair: Amount
    pairings: int
    finals: int


class EnvOptions(PlayOptions, total=False):
    league_seed: str | int
    """`--seed`. The seed of `reset` chooses a round of this league."""
    legal: bool
    """False leaves out the legal commands, which is faster."""
