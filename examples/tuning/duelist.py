"""An arena bot with two parameters, which tune.py chooses."""

import bout
from bout import arena

# How often it strikes the cell between, when the foe is two cells away and may step in.
ambush = bout.param("ambush", 0.5)
# How often it guards next to a foe that has the energy to strike.
caution = bout.param("caution", 0.5)

rules: arena.Rules
grid: arena.Grid
rng: bout.Rng


def start(setup: arena.Setup) -> None:
    global rules, grid, rng
    rules, grid, rng = setup.rules, arena.Grid(setup.walls), bout.Rng(setup.seed)


def happens(probability: float) -> bool:
    return rng.below(1000) < 1000 * probability


def observe(seen: arena.Observation) -> arena.Command:
    me, foe = seen.me, seen.foe
    can_strike = me.energy >= rules.cost.strike
    if at_foe := arena.direction_to(me, foe):
        if foe.energy >= rules.cost.strike and me.energy >= rules.cost.guard and happens(caution):
            return "guard"
        return arena.strike(at_foe) if can_strike else "wait"
    way = grid.step_toward(me, foe)
    if arena.distance(me, foe) == 2 and can_strike and happens(ambush):
        return arena.strike(way)
    return arena.move(way)
