"""The two examples, and the benchmark, run as their users run them."""

import subprocess
import sys
from pathlib import Path

import bout_engine as bout
from support import REPOSITORY, FolderTest


class ExampleTest(FolderTest):
    def run_script(self, script: str, *arguments: str | Path) -> str:
        return subprocess.check_output([sys.executable, REPOSITORY / script, *arguments], cwd=self.folder, text=True)

    def test_tuning_finds_a_stronger_bot(self) -> None:
        self.assertIn("On another seed it is stronger", self.run_script("examples/tuning/tune.py"))

    def test_the_trained_bot_beats_cadence_in_a_league_that_verifies(self) -> None:
        self.assertIn("1000 of 1000 matches verify", self.run_script("examples/training/train.py", "out"))
        out = self.folder / "league"
        league = bout.league([self.folder / "out/trained.py", "cadence"], per_pair=200, seed="the test's own", out=out)
        row = next(row for row in league["standings"] if row["name"] == "trained")
        self.assertGreater((row["won"] + row["drawn"] / 2) / 200, 0.7)
        self.assertEqual((row["violations"], row["faults"]), (0, 0))
        verification = bout.verify(out)
        self.assertEqual((verification["identical"], verification["differences"]), (200, []))

    def test_the_benchmark_prints_its_rows(self) -> None:
        self.assertEqual(self.run_script("scripts/bench-env.py", "--seconds", "0.1").count("_env("), 4)
