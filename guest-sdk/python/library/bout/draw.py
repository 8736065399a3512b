"""Shapes over the viewer's picture of the current step. They travel in the log, so they are private and cost fuel.

Lengths are in the units of the game's picture. In the arena, the middle of the cell (x, y) is at (x, y).

A colour is a role: "seat0", "seat1" and so on, "accent", "good", "bad", "text", "muted" or "none". With no `fill` and
no `stroke`, a shape has the colour of the bot's seat.
"""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _host

if TYPE_CHECKING:
    from typing import Unpack

__all__ = ["Style", "circle", "line", "polygon", "rect", "text"]


class Style(TypedDict, total=False):
    """The keyword arguments of every shape. `opacity` is from 0 to 1."""

    fill: str
    stroke: str
    stroke_width: float
    opacity: float


_encode = json.JSONEncoder(separators=(",", ":")).encode


def circle(x: float, y: float, r: float, **style: "Unpack[Style]") -> None:
    _host.draw(_encode({"shape": "circle", "x": x, "y": y, "r": r, **style}))


def rect(x: float, y: float, width: float, height: float, **style: "Unpack[Style]") -> None:
    """(x, y) is its top left corner."""
    _host.draw(_encode({"shape": "rect", "x": x, "y": y, "width": width, "height": height, **style}))


def line(points: Iterable[tuple[float, float]], **style: "Unpack[Style]") -> None:
    _host.draw(_encode({"shape": "line", "points": list(points), **style}))


def polygon(points: Iterable[tuple[float, float]], **style: "Unpack[Style]") -> None:
    _host.draw(_encode({"shape": "polygon", "points": list(points), **style}))


def text(
    x: float,
    y: float,
    label: object,
    size: float | None = None,
    align: Literal["start", "middle", "end"] | None = None,
    **style: "Unpack[Style]",
) -> None:
    given = {key: value for key, value in (("size", size), ("align", align)) if value is not None}
    _host.draw(_encode({"shape": "text", "x": x, "y": y, "text": str(label), **given, **style}))
