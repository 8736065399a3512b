"""A baseball bot for componentize-py: guesses any code that fits the answers so far."""

import random
from itertools import permutations
from typing import ClassVar

from wit_world import exports
from wit_world.exports.baseball import Ask, Observation, Setup

# componentize-py runs the module while it builds and keeps the result, so this costs no fuel.
CODES = {digits: ["".join(code) for code in permutations("0123456789", digits)] for digits in (3, 4)}


def score(guess: str, secret: str) -> tuple[int, int]:
    strikes = sum(map(str.__eq__, guess, secret))
    return strikes, sum(map(secret.__contains__, guess)) - strikes


class Match:
    def __init__(self, setup: Setup) -> None:
        # A generator seeded while the module loads would draw the same numbers in every match.
        self.random = random.Random(setup.seed)
        self.digits = setup.rules.digits
        self.candidates = CODES[self.digits]
        print("playing with", self.digits, "digits", flush=True)

    def answer(self, observation: Observation) -> int:
        if observation.ask != Ask.GUESS:
            self.candidates = CODES[self.digits]
        elif clue := observation.mine:
            guess, result = str(clue.guess).zfill(self.digits), (clue.strikes, clue.balls)
            self.candidates = [code for code in self.candidates if score(guess, code) == result]
        return int(self.random.choice(self.candidates))


class Baseball(exports.Baseball):
    # On the class, since componentize-py gives each of these functions an object of its own.
    match: ClassVar[Match]

    def start(self, setup: Setup) -> None:
        Baseball.match = Match(setup)

    def observe(self, observation: Observation) -> int:
        return Baseball.match.answer(observation)
