# Plays a Nash equilibrium. If the seats alternate, no bot beats it in the long run.

import random
from typing import Any

# How often the first player bluffs with a jack. Any value from 0 to 1/3 gives an equilibrium.
BLUFF = 1 / 3

# For the actions so far and its card, the chance that it puts in a chip.
CHANCES: dict[tuple[str, ...], dict[str, float]] = {
    (): {"jack": BLUFF, "queen": 0, "king": 3 * BLUFF},
    ("check",): {"jack": 1 / 3, "queen": 0, "king": 1},
    ("bet",): {"jack": 0, "queen": 1 / 3, "king": 1},
    ("check", "bet"): {"jack": 0, "queen": BLUFF + 1 / 3, "king": 1},
}


def observe(seen: Any) -> str:
    pays = random.random() < CHANCES[tuple(seen.actions)][seen.card]
    if "bet" in seen.actions:
        return "call" if pays else "fold"
    return "bet" if pays else "check"
