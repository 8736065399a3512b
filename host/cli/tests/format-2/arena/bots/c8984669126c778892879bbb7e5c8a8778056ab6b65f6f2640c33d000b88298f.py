"""trapper works out where the foe can stand on the next tick, and strikes such a cell before the foe is on it.

Every language's trapper makes the same choices and draws, so their fuel can be compared.
"""

from bout import arena
from bout.arena import Cell, Command, Direction, Fighter, Observation

rules: arena.Rules
grid: arena.Grid
dice: int
# Where this bot stood one and two ticks ago.
trail: tuple[Cell, ...] = ()


def start(setup: arena.Setup) -> None:
    global rules, grid, dice
    rules = setup.rules
    grid = arena.Grid(setup.walls)
    dice = setup.seed


def observe(seen: Observation) -> Command:
    me, foe = seen.me, seen.foe
    stuck = track(me)
    if at_foe := arena.direction_to(me, foe):
        return fight(me, foe, at_foe)
    apart = arena.distance(me, foe)
    can_trap = not stuck and apart <= rules.dash_distance + 1 and me.energy >= rules.cost.strike
    if can_trap and (trap := choose_trap(me, foe)):
        return arena.strike(trap)
    if apart > 2:
        return walk(me, pick([way for way, _ in grid.neighbours(me)]) if stuck else grid.step_toward(me, foe))
    pressed = seen.tick * 2 > rules.tick_limit and me.hp <= foe.hp
    if pressed or (me.energy >= rules.energy_max and foe.energy < rules.cost.strike):
        # The last step is random, or two such bots would block each other forever.
        gaps = [way for way, cell in grid.neighbours(me) if arena.distance(cell, foe) == 1]
        return walk(me, pick(gaps) or grid.step_toward(me, foe))
    return "wait"


def track(me: Fighter) -> bool:
    """Records this tick's cell, and returns whether walking has led nowhere: blocked, or back and forth."""
    global trail
    here = arena.cell_of(me)
    stuck = here in trail and me.last is not None and me.last.tag in ("move", "dash")
    trail = (here, *trail[:1])
    return stuck


def walk(me: Fighter, way: Direction | None) -> Command:
    return arena.move(way) if me.energy >= rules.cost.move else "wait"


def fight(me: Fighter, foe: Fighter, at_foe: Direction) -> Command:
    cost = rules.cost
    armed = me.energy >= cost.strike
    threatened = foe.energy >= cost.strike
    has_opening = not (threatened and foe.energy >= cost.guard)
    foe_just_struck = foe.last is not None and foe.last.tag == "strike"
    if armed and (has_opening or (foe_just_struck and roll(5) < 4)):
        return arena.strike(at_foe)
    if threatened and me.energy >= cost.guard and roll(10) < 6:
        return "guard"
    return arena.strike(at_foe) if armed and me.energy >= rules.energy_max else "wait"


def choose_trap(me: Fighter, foe: Fighter) -> Direction | None:
    """Where to strike in advance: always if the foe has one way in, and sometimes if it has several."""
    ways_in = [way for way, cell in grid.neighbours(me) if can_reach(foe, cell)]
    if len(ways_in) == 1:
        return ways_in[0]
    return pick(ways_in) if ways_in and roll(10) < 4 else None


def can_reach(foe: Fighter, cell: Cell) -> bool:
    steps = arena.distance(foe, cell)
    if steps == 1:
        return True
    can_dash = steps == rules.dash_distance and foe.energy >= rules.cost.dash
    return can_dash and any(grid.dash_landing(foe, way, steps) == cell for way in arena.DIRECTIONS)


def pick(ways: list[Direction]) -> Direction | None:
    return ways[roll(len(ways))] if ways else None


def roll(sides: int) -> int:
    """SplitMix32 and not `bout.Rng`, because the strategy is defined by these draws."""
    global dice
    dice = (dice + 0x9E3779B9) & 0xFFFFFFFF
    bits = (dice ^ dice >> 16) * 0x21F0AAAD & 0xFFFFFFFF
    bits = (bits ^ bits >> 15) * 0x735A2D97 & 0xFFFFFFFF
    return (bits ^ bits >> 15) % sides
