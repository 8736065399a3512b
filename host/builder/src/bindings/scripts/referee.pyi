# The types of a referee. They are for editors only, and bout writes this file again when the WIT changes.

from collections.abc import Sequence
from typing import Literal, NotRequired, Protocol, TypeAlias, TypedDict

from .game import Command, CommandLike, ObservationLike, SetupLike

class Referee(Protocol):
    """The rules of one match. `__init__` gets the rules and the number of seats; raising there refuses the rules.

    It may also have `legal(seat) -> Sequence[CommandLike]` and `draw(seat: int | None) -> Picture`.
    """

    def setup(self, seat: int, seed: int) -> SetupLike:
        """What a bot is told when it starts or restarts. `seed` is that bot's own."""
    def to_act(self) -> Sequence[int]:
        """The seats that are asked in this step, all at once."""
    def observation(self, seat: int) -> ObservationLike: ...
    def advance(self, commands: list[Command | None]) -> Sequence[Violation] | None:
        """`commands` has an item for every seat: None if it was not asked, faulted or has forfeited."""
    def outcome(self) -> Outcome | None:
        """None while the match goes on."""

class Violation(TypedDict):
    """A command that the rules do not allow. It is counted, and shown to the bot's author."""

    seat: int
    why: str

class Outcome(TypedDict):
    """A score for each seat. Higher is better."""

    scores: Sequence[int]
    reason: str

class Picture(TypedDict):
    """In the game's own units. y grows downwards."""

    width: float
    height: float
    shapes: Sequence[Shape]
    caption: NotRequired[str | None]

class Style(TypedDict, total=False):
    """Colours are roles, such as "seat0", "wall" and "muted"."""

    id: str | None
    """A shape with an id moves smoothly between steps."""
    fill: str | None
    stroke: str | None
    stroke_width: float | None
    opacity: float | None
    command: CommandLike | None
    """What a human player answers by clicking the shape."""

class Rect(Style):
    shape: Literal["rect"]
    x: float
    y: float
    width: float
    height: float
    r: NotRequired[float]

class Circle(Style):
    shape: Literal["circle"]
    x: float
    y: float
    r: float

class Segment(Style):
    shape: Literal["line"]
    x1: float
    y1: float
    x2: float
    y2: float

class Path(Style):
    shape: Literal["line", "polygon"]
    points: Sequence[Sequence[float]]

class Text(Style):
    shape: Literal["text"]
    x: float
    y: float
    text: str
    size: NotRequired[float]
    align: NotRequired[Literal["start", "middle", "end"]]

Shape: TypeAlias = Rect | Circle | Segment | Path | Text
