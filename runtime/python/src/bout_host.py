"""Takes the place of `bout/_host.py` in the runtime."""

from wit_world.imports import host

# The host takes 64 KiB in one line, and a shape's JSON is ASCII. The viewer ignores a shape that was cut off.
MAX_SHAPE_CHARACTERS = 60_000

fuel_left = host.fuel_left
param = host.param


def budget() -> tuple[int, int]:
    limits = host.budget()
    return limits.fuel, limits.bank


def draw(shape: str) -> None:
    host.log("bout:draw " + shape[:MAX_SHAPE_CHARACTERS])
