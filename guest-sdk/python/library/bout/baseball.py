"""Number baseball (Bulls and Cows) as a race: find the foe's secret first.

The dataclasses describe what a bot is given, for editors and unit tests. In a match, the values have the same
attributes but are not instances of these classes.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ._code_set import CodeSet
from ._codes import Code, Score, all_codes, is_code, score

__all__ = [
    "Ask",
    "Code",
    "CodeSet",
    "Observation",
    "RoundResult",
    "Rules",
    "Score",
    "Scored",
    "Setup",
    "Verdict",
    "all_codes",
    "fits",
    "is_code",
    "score",
]

Ask: TypeAlias = Literal["secret", "guess", "nothing"]
"""What the answer to an observation is used as. With `nothing`, the match is over: return any code."""

Verdict: TypeAlias = Literal["won", "lost", "drawn"]
"""How a round ended for this bot."""


@dataclass(frozen=True)
class Rules:
    """The parameters of a match. The defaults are the `standard` preset."""

    digits: int = 3
    """The number of digits in a code: 3 or 4."""
    rounds: int = 31
    """The number of rounds. All of them are played."""
    turn_limit: int = 30
    """After this many turns, the larger secret wins the round."""


@dataclass(frozen=True)
class Setup:
    """The argument of `start`."""

    seed: int
    """This bot's own seed. It tells nothing about the foe's."""
    rules: Rules = Rules()
    won: int = 0
    """After a restart, the rounds won so far, except for one that the next observation reports. Otherwise 0."""
    lost: int = 0
    """The rounds lost, counted like `won`."""
    drawn: int = 0
    """The rounds drawn, counted like `won`."""
    secret: Code | None = None
    """After a restart in the middle of a round, the secret that this bot had picked."""


@dataclass(frozen=True)
class Scored:
    """A guess and its score."""

    guess: Code
    strikes: int
    balls: int


@dataclass(frozen=True)
class RoundResult:
    """The end of a round."""

    verdict: Verdict
    foe_secret: Code | None
    """It is None if the foe's secret was void."""


@dataclass(frozen=True)
class Observation:
    """The argument of `observe`."""

    ask: Ask
    round: int = 0
    """The number of rounds finished so far."""
    turn: int = 0
    """The number of turns finished in this round."""
    mine: Scored | None = None
    """This bot's guess since the last observation. It is None if there was none, or if it was void."""
    theirs: Scored | None = None
    """The foe's guess since the last observation, reported like `mine`."""
    ended: RoundResult | None = None
    """The round that ended since the last observation."""


def fits(scored: Scored, secret: Code, digits: int) -> bool:
    """Whether `secret` would have given this guess this score."""
    return score(scored.guess, secret, digits) == (scored.strikes, scored.balls)
