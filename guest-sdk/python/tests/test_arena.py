"""The arena's helpers against a plain cell-by-cell reference."""

import random
import unittest
from collections import deque

from bout import arena

Point = tuple[int, int]

STEPS: dict[arena.Direction, Point] = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


def neighbours(open_cells: set[Point], cell: Point) -> list[tuple[arena.Direction, Point]]:
    around = [(way, (cell[0] + dx, cell[1] + dy)) for way, (dx, dy) in STEPS.items()]
    return [(way, reached) for way, reached in around if reached in open_cells]


def search(open_cells: set[Point], origin: Point) -> dict[Point, int]:
    steps = {origin: 0} if origin in open_cells else {}
    queue = deque(steps)
    while queue:
        cell = queue.popleft()
        for _, reached in neighbours(open_cells, cell):
            if reached not in steps:
                steps[reached] = steps[cell] + 1
                queue.append(reached)
    return steps


class GridTest(unittest.TestCase):
    def test_random_grids_match_the_reference(self) -> None:
        dice = random.Random(1)
        for size in (1, 3, 8, 15, 31, 32, 64):
            for density in (0.0, 0.1, 0.3, 0.45):
                walls = [dice.random() < density for _ in range(size * size)]
                open_cells = {(index % size, index // size) for index, wall in enumerate(walls) if not wall}
                grid = arena.Grid(walls)
                cells = [(dice.randint(-1, size), dice.randint(-1, size)) for _ in range(60)]
                for target in cells[:8]:
                    steps = search(open_cells, target)
                    for cell in cells:
                        closer = [
                            way for way, at in neighbours(open_cells, cell) if cell in steps and steps[at] < steps[cell]
                        ]
                        self.assertEqual(grid.step_toward(cell, target), closer[0] if closer else None)
                        self.assertEqual(grid.distances(target).to(cell), steps.get(cell))
                for x, y in cells:
                    self.assertEqual(grid.is_open((x, y)), (x, y) in open_cells)
                    self.assertEqual(list(grid.neighbours((x, y))), neighbours(open_cells, (x, y)))
                    for way, (dx, dy) in STEPS.items():
                        path = [(x + dx * n, y + dy * n) for n in (1, 2, 3)]
                        self.assertEqual(grid.step((x, y), way), path[0] if path[0] in open_cells else None)
                        self.assertEqual(
                            grid.dash_landing((x, y), way, 3), path[2] if set(path) <= open_cells else None
                        )

    def test_searches_are_cached_up_to_a_limit(self) -> None:
        grid = arena.Grid([False] * 64 * 64)
        first = grid.distances((0, 0))
        self.assertIs(grid.distances(arena.Fighter(0, 0)), first)
        for x in range(64):
            grid.distances((x, 1))
        self.assertIsNot(grid.distances((0, 0)), first)
        self.assertEqual(first.to((63, 63)), 126)

    def test_a_fighter_is_a_cell(self) -> None:
        grid = arena.Grid.from_rows([".#.", "...", "..."])
        me = arena.Fighter(0, 0)
        self.assertEqual(grid.step_toward(me, arena.Fighter(2, 0)), "south")
        self.assertEqual(arena.cell_of(me), arena.Cell(x=0, y=0))
        self.assertEqual(arena.distance(me, (2, 1)), 3)

    def test_directions(self) -> None:
        self.assertEqual([arena.opposite(way) for way in arena.DIRECTIONS], ["south", "north", "west", "east"])
        for way, (dx, dy) in STEPS.items():
            self.assertEqual(arena.direction_to((5, 5), (5 + dx, 5 + dy)), way)
        for far in ((5, 5), (6, 6), (7, 5)):
            self.assertIsNone(arena.direction_to((5, 5), far))

    def test_mistakes_are_named(self) -> None:
        with self.assertRaisesRegex(ValueError, "15 cells do not make a square"):
            arena.Grid([False] * 15)
        with self.assertRaisesRegex(ValueError, "not square"):
            arena.Grid.from_rows(["...", "."])
        with self.assertRaisesRegex(ValueError, "'N' is not a direction"):
            arena.opposite("N")  # type: ignore[arg-type]
        with self.assertRaisesRegex(ValueError, "'jump' is not a command"):
            arena.cost_of(arena.Rules(), "jump")  # type: ignore[arg-type]


class CommandTest(unittest.TestCase):
    rules = arena.Rules(cost=arena.Costs(move=1, dash=2, strike=3, guard=4))

    def test_every_command_has_its_cost(self) -> None:
        costs = [arena.cost_of(self.rules, command) for command in arena.COMMANDS]
        self.assertEqual(costs, [0, 4] + [1] * 4 + [2] * 4 + [3] * 4)
        self.assertEqual(len(set(arena.COMMANDS)), 14)

    def test_every_form_of_a_command_has_the_same_cost(self) -> None:
        for form in (["strike", "east"], {"tag": "strike", "val": "east"}, arena.Played("strike", "east")):
            self.assertEqual(arena.cost_of(self.rules, form), 3)  # type: ignore[arg-type]

    def test_exactly_enough_energy_is_enough(self) -> None:
        fighter = arena.Fighter(0, 0, energy=3)
        self.assertTrue(arena.affords(self.rules, fighter, arena.strike("east")))
        self.assertFalse(arena.affords(self.rules, fighter, "guard"))

    def test_no_direction_is_a_wait(self) -> None:
        self.assertEqual([arena.move(None), arena.dash(None), arena.strike(None)], ["wait"] * 3)
