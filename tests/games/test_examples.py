"""Every example and starter passes `bout game check`, and its house bots rank as its README says."""

import re
import unittest
from pathlib import Path

from support import EXAMPLES, SCRATCH, bout, example, league


class ExamplesTest(unittest.TestCase):
    def assert_ranks(self, game: Path, bots: list[str]) -> None:
        standings = league(game, bots, "--per-pair", 100)["standings"]
        self.assertEqual([row["name"] for row in standings], bots)
        self.assertEqual([row["violations"] for row in standings], [0] * len(bots))

    def test_each_example_passes_the_check(self) -> None:
        names = sorted(folder.name for folder in EXAMPLES.iterdir())
        self.assertEqual(names, ["connect-four", "kuhn-poker", "light-cycles"])
        for name in names:
            with self.subTest(name):
                bout("game", "check", example(name))

    def test_the_house_bots_rank_in_the_order_of_the_readme(self) -> None:
        for folder in sorted(EXAMPLES.iterdir()):
            with self.subTest(folder.name):
                table = (folder / "README.md").read_text().partition("## House bots")[2]
                bots = re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)
                self.assertCountEqual(bots, ["random", *(bot.stem for bot in (folder / "bots").iterdir())])
                self.assert_ranks(example(folder.name), bots)

    def test_each_starter_passes_the_check_and_its_bot_beats_random(self) -> None:
        for language in ["js", "python", "rust"]:
            with self.subTest(language):
                game = SCRATCH / f"my-{language}-game"
                bout("game", "new", game, "--lang", language)
                bout("game", "check", game)
                self.assert_ranks(game, ["perfect", "random"])
