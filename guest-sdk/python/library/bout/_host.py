"""All contact with the host. The runtime replaces this file with its own, so this one only answers in unit tests."""

from . import testing


def fuel_left() -> int:
    """The fuel that the current call may still use, including the bank."""
    return testing._read_fuel()


def budget() -> tuple[int, int]:
    """The fuel granted for each call, and the size of the bank."""
    return testing._budget


def param(key: str) -> str | None:
    """The text of a parameter, or None if it is not set."""
    return testing.params.get(key)
