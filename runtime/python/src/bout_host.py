"""Takes the place of `bout/_host.py` in the runtime."""

from wit_world.imports import files, host

fuel_left = host.fuel_left
param = files.param


def budget() -> tuple[int, int]:
    limits = host.budget()
    return limits.fuel, limits.bank
