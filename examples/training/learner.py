"""An arena bot that looks its commands up in a table. train.py writes a copy in which the table is filled in."""

from bout import arena

# By the features that `features` in train.py computes.
POLICY: dict[tuple[int, ...], arena.Command] = {}
SIGHT = 3


def clip(number: int, limit: int) -> int:
    return max(-limit, min(limit, number))


def observe(seen: arena.Observation) -> arena.Command:
    me, foe = seen.me, seen.foe
    features = (clip(foe.x - me.x, SIGHT), clip(foe.y - me.y, SIGHT), me.energy, foe.energy, clip(me.hp - foe.hp, 1))
    return POLICY.get(features, "wait")
