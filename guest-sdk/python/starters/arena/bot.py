"""An arena bot: it walks up to its foe, then strikes or guards."""

from bout import Rng, arena

# Globals last for the whole match.
rules: arena.Rules
grid: arena.Grid
rng: Rng


def start(setup: arena.Setup) -> None:
    """Called once, before the first tick."""
    global rules, grid, rng
    rules = setup.rules
    grid = arena.Grid(setup.walls)
    rng = Rng(setup.seed)
    print(f"playing on {rules.size} by {rules.size} cells")  # This goes to the bot's log.


def observe(seen: arena.Observation) -> arena.Command:
    """Called on each tick."""
    me, foe = seen.me, seen.foe
    at_foe = arena.direction_to(me, foe)
    if at_foe is None:
        # The foe is not on the next cell, so take a shortest path around the walls.
        wish = arena.move(grid.step_toward(me, foe))
    elif foe.energy >= rules.cost.strike and rng.chance(1, 4):
        wish = "guard"
    else:
        wish = arena.strike(at_foe)
    # A command that costs more energy than the bot has is a violation.
    return wish if arena.affords(rules, me, wish) else "wait"
