"""bout's ratings of simulated leagues, against those that the choix package fits to the same comparisons."""

import json
import math
import os
import subprocess
import unittest
from typing import Any

import choix  # type: ignore[import-not-found]

ELO_PER_LOG_ODDS = 400 / math.log(10)

# The bots, the seats, the matches of a pairing, and for a sparse schedule the pairings of a bot.
LEAGUES = [(8, 2, 200), (10, 4, 8), (200, 2, 10, 20), (100, 4, 12, 20)]


def simulate(numbers: tuple[int, ...]) -> Any:
    ran = subprocess.run([os.environ["SIMULATE_BIN"], *map(str, numbers)], stdout=subprocess.PIPE, check=True)
    return json.loads(ran.stdout)


def choix_ratings(league: Any, with_prior: bool) -> list[float]:
    """In Elo, in the order of the standings."""
    positions = {bot["name"]: position for position, bot in enumerate(league["standings"])}
    # choix takes only whole wins, so a win counts four times and a draw twice for each side.
    wins = []
    for pair in league["pairs"]:
        wins += [(positions[pair["bot"]], positions[pair["foe"]])] * (4 * pair["won"] + 2 * pair["drawn"])
    # bout's prior is half a draw against one more bot, which is rated 0.
    anchor = len(positions)
    if with_prior:
        wins += [pair for bot in range(anchor) for pair in [(bot, anchor), (anchor, bot)]]
    strengths = choix.ilsr_pairwise(anchor + with_prior, wins, max_iter=1000, tol=1e-9)
    zero = strengths[anchor] if with_prior else 0
    return [float(strength - zero) * ELO_PER_LOG_ODDS for strength in strengths[:anchor]]


class Choix(unittest.TestCase):
    def test_with_the_same_prior_every_printed_digit_agrees(self) -> None:
        for numbers in LEAGUES:
            with self.subTest(numbers):
                league = simulate(numbers)
                both = zip(league["standings"], choix_ratings(league, with_prior=True), strict=True)
                worst = max(abs(bot["rating"] - theirs) for bot, theirs in both)
                print(f"\n{numbers}: at most {worst:.4f} Elo apart")
                self.assertLess(worst, 0.051)

    def test_the_prior_moves_no_rating_by_much_of_its_interval(self) -> None:
        for numbers in LEAGUES:
            with self.subTest(numbers):
                league = simulate(numbers)
                both = list(zip(league["standings"], choix_ratings(league, with_prior=False), strict=True))
                # choix centres its ratings on their mean.
                mean = sum(bot["rating"] for bot, _ in both) / len(both)
                gaps = [
                    abs(bot["rating"] - mean - theirs) / (bot["interval"][1] - bot["rating"]) for bot, theirs in both
                ]
                print(f"\n{numbers}: at most {max(gaps):.3f} of an interval's half apart")
                self.assertLess(max(gaps), 0.1)
