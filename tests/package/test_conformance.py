"""Gymnasium's and PettingZoo's own tests of their interfaces."""

import contextlib
import functools
import io
import unittest
import warnings
from collections.abc import Iterator
from pathlib import Path

import bout_engine as bout
from gymnasium.utils.env_checker import check_env
from pettingzoo.test.api_test import api_test
from pettingzoo.test.parallel_test import parallel_api_test
from pettingzoo.test.seed_test import parallel_seed_test, seed_test
from support import CYCLES, FIXED, GUESS, KUHN, NIM, WIDE

GAMES: list[str | Path] = ["arena", "baseball", NIM, KUHN, CYCLES, GUESS, WIDE, FIXED]
# Advice about style, which these games' types don't allow. Any other warning fails a test.
ADVICE = [
    "not having a spec",
    "infinity",
    "probably should be",
    "not defined a render",
    "all zeros",
]


class ConformanceTest(unittest.TestCase):
    @contextlib.contextmanager
    def checking(self, game: str | Path) -> Iterator[None]:
        with self.subTest(game=game), warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
            warnings.simplefilter("error")
            for advice in ADVICE:
                warnings.filterwarnings("ignore", f".*{advice}")
            yield

    def test_check_env(self) -> None:
        for game in GAMES:
            with self.checking(game), bout.gym_env(game, foe="level1" if game == "baseball" else "random") as env:
                check_env(env)

    def test_api(self) -> None:
        for game in GAMES:
            with self.checking(game), bout.aec_env(game) as env:
                api_test(env, num_cycles=300)

    def test_parallel_api(self) -> None:
        for game in GAMES:
            with self.checking(game), bout.parallel_env(game) as env:
                parallel_api_test(env, num_cycles=300)

    def test_seeds(self) -> None:
        for game in GAMES:
            with self.checking(game):
                seed_test(functools.partial(bout.aec_env, game), num_cycles=100)
                parallel_seed_test(functools.partial(bout.parallel_env, game), num_cycles=100)
