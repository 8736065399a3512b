"""All contact with the host. The runtime replaces this file with its own, so this one only answers in unit tests."""

import json

from .testing._mock import FUEL_PER_READING, drawn, meter, params


def fuel_left() -> int:
    """The fuel that the current call may still use, including the bank."""
    reading = meter.left
    meter.left = max(0, reading - FUEL_PER_READING)
    return reading


def budget() -> tuple[int, int]:
    """The fuel granted for each call, and the size of the bank."""
    return meter.fuel, meter.bank


def param(key: str) -> str | None:
    """The text of a parameter, or None if it is not set."""
    return params.get(key)


def draw(shape: str) -> None:
    """Takes a shape's JSON."""
    drawn.append(json.loads(shape))
