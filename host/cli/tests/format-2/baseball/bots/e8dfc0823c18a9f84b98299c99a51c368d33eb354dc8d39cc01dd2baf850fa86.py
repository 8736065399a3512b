"""filter-low guesses the lowest code that fits every answer so far. Its secrets are uniform.

Every language's filter-low makes the same choices and draws, so their fuel can be compared.
"""

from bout import Rng, baseball

rng: Rng
every: baseball.CodeSet
# The codes that the foe's secret can still be.
left: baseball.CodeSet


def start(setup: baseball.Setup) -> None:
    global rng, every, left
    rng = Rng(setup.seed)
    every = left = baseball.CodeSet(setup.rules.digits)


def observe(seen: baseball.Observation) -> baseball.Code:
    global left
    if seen.ask == "secret":
        left = every
        return rng.pick(every)
    if seen.ask == "guess" and seen.mine:
        left = left.fitting(seen.mine)
    return left[0]
