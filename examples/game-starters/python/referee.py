"""The rules of the game. After a change, run `bout game check` on this folder."""

import math
import random
from typing import Any

STONES_PER_ROW = 7

# A record to hand to bout: a dict whose keys are the fields in game.wit, in snake_case.
Record = dict[str, Any]


class Referee:
    """One instance referees one match, and its values have the types in game.wit."""

    def __init__(self, rules: Any, seats: int) -> None:
        """Raising an exception here refuses the rules, with that message."""
        if rules.stones < 1 or rules.max_take < 1:
            raise ValueError("stones and max_take must be at least 1")
        self.rules = rules
        self.seats = seats
        # The random module is seeded, so a match can be played again.
        self.stones: int = rules.stones - random.randint(0, rules.stones // 2)
        # For each stone that is gone, the seat that took it.
        self.taken_by: list[int] = []
        self.turn = 0

    @property
    def left(self) -> int:
        return self.stones - len(self.taken_by)

    def setup(self, seat: int, seed: int) -> Record:
        """What a bot is told when it starts or restarts. `seed` is that bot's own."""
        return {"seed": seed, "seat": seat, "rules": self.rules}

    def to_act(self) -> list[int]:
        """The seats that are asked in this step, all at once."""
        return [self.turn]

    def observation(self, seat: int) -> Record:
        """What an asked seat sees. Leave out whatever it must not know."""
        return {"left": self.left}

    def advance(self, commands: list[int | None]) -> list[Record]:
        """Plays one step, and returns its violations.

        `commands` has an item for every seat: None if that seat was not asked, faulted or has forfeited.
        The match must go on whatever a bot answers.
        """
        seat = self.turn
        command = commands[seat]
        legal = self.legal(seat)
        take = command if command in legal else 1
        self.taken_by += [seat] * take
        self.turn = (seat + 1) % self.seats
        if command is None or command == take:
            return []
        return [{"seat": seat, "why": f"asked for {command} stones, but may take 1 to {len(legal)}"}]

    def outcome(self) -> Record | None:
        """None while the match goes on. Scores are integers, one for each seat, and higher is better."""
        if self.left > 0:
            return None
        winner = self.taken_by[-1]
        return {"scores": [int(seat == winner) for seat in range(self.seats)], "reason": "last stone"}

    def legal(self, seat: int) -> list[int]:
        """Optional. The commands that cause no violation now. It gives the game its `random` house bot."""
        return list(range(1, min(self.rules.max_take, self.left) + 1))

    def draw(self, seat: int | None) -> Record:
        """Optional. The position as this seat may see it, or all of it for None."""
        width = STONES_PER_ROW + 1
        height = math.ceil(self.stones / STONES_PER_ROW) + 1
        shapes = [{"shape": "rect", "x": 0, "y": 0, "width": width, "height": height, "r": 0.3, "fill": "floor"}]
        for stone in range(self.stones):
            place = {"x": 1 + stone % STONES_PER_ROW, "y": 1 + stone // STONES_PER_ROW}
            # A shape with an id changes smoothly between steps.
            circle = {"shape": "circle", "id": f"stone{stone}", **place, "r": 0.4, "fill": "wall"}
            take = stone - len(self.taken_by) + 1
            if take < 1:
                shapes.append({**circle, "r": 0.2, "fill": f"seat{self.taken_by[stone]}"})
            elif seat == self.turn and take <= self.rules.max_take:
                # A human player answers by clicking a shape that has a command.
                ring = {"stroke": f"seat{seat}", "stroke_width": 0.06}
                shapes.append({**circle, **ring, "fill": "paper", "command": take})
                label = {"shape": "text", **place, "text": str(take), "size": 0.4}
                shapes.append({**label, "fill": "ink", "command": take})
            else:
                shapes.append(circle)
        caption = f"{self.left} of {self.stones} stones left"
        return {"width": width, "height": height, "shapes": shapes, "caption": caption}
