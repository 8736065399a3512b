"""The functions for bout's commands. These tests need no other package."""

import json
import os
import sqlite3
import subprocess
import sys
import typing
from contextlib import closing
from pathlib import Path
from typing import Any
from unittest import mock

import bout_engine as bout
from bout_engine import results
from support import KUHN, NIM, FolderTest

PAIR = ["rusher", "cadence"]
GUARDS_IF_TOLD = """
import bout
def observe(seen):
    return "guard" if bout.param("guards", False) and bout.param("word", "") == "-x=y z" else "wait"
"""


class CommandTest(FolderTest):
    def assert_fits(self, value: Any, expected: Any) -> None:
        """The keys of a result and of its parts are those that its TypedDict declares."""
        if typing.get_origin(expected) is list:
            for item in value:
                self.assert_fits(item, typing.get_args(expected)[0])
        elif typing.is_typeddict(expected):
            hints = typing.get_type_hints(expected)
            self.assertEqual(expected.__required_keys__ - value.keys(), set(), f"missing from {expected}")
            self.assertEqual(value.keys() - hints.keys(), set(), f"not declared in {expected}")
            for key in value:
                self.assert_fits(value[key], hints[key])
        elif expected in (int, str, bool):
            self.assertIsInstance(value, expected)

    def enter_folder(self) -> None:
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(self.folder)

    def test_a_match_is_what_the_command_prints(self) -> None:
        flags = ["--seed=7", "--set=cost.strike=3", "--fuel=2M", "--limit=rusher.bank=50k", "--salt=rusher=s", "--json"]
        printed = json.loads(subprocess.check_output([bout.binary(), "match", *PAIR, *flags]))
        replay = bout.match(
            *PAIR, seed=7, set={"cost.strike": 3}, fuel="2M", limits={"rusher.bank": "50k"}, salts={"rusher": "s"}
        )
        self.assertEqual(replay, printed)
        self.assert_fits(replay, results.Replay)
        self.assert_fits(bout.match("level1", "level2", logs=True), results.Replay)
        self.assert_fits(bout.match("caller", "random", game=KUHN, set={"alternate": False}), results.Replay)

    def test_values_that_begin_with_a_dash_stay_values(self) -> None:
        self.enter_folder()
        self.write("-x.py", GUARDS_IF_TOLD)
        params = {"mine.guards": True, "mine.word": "-x=y z"}
        replay = bout.match("mine=-x.py", "turtle", seed="--help", params=params, out="-replay.json")
        self.assertEqual(replay["ticks"][0]["asked"][0], "guard")
        self.assertEqual(bout.show("-replay.json"), replay)
        self.assertEqual(bout.compare("cadence", "rusher", elo0=-20, elo1=0)["test"]["elo0"], -20)

    def test_a_path_is_never_a_house_bot(self) -> None:
        self.enter_folder()
        self.assert_fits(bout.new("rusher", lang="python"), results.NewBot)
        built = bout.build("rusher", out=self.folder / "one.py")
        self.assert_fits(built, results.Build)
        self.assertEqual(bout.match(Path("rusher"), "turtle")["bots"][0]["sha256"], built["sha256"])

    def test_a_stored_league(self) -> None:
        out = self.folder / "league"
        league = bout.league({"mine": "rusher", "foe": "cadence"}, per_pair=10, out=out, no_report=True)
        self.assert_fits(league, results.League)
        self.assertEqual((league["matches"], bout.show(out)), (10, league))
        self.assertTrue(Path(bout.report(out)["path"]).is_file())
        verification = bout.verify(out)
        self.assert_fits(verification, results.Verification)
        self.assertEqual((verification["identical"], verification["differences"]), (10, []))

        losses = bout.show(out, losses="mine")
        self.assert_fits(losses, list[results.Loss])
        rerun = bout.rerun(out, bot="rusher", match=losses[0]["match"], seat=losses[0]["seat"])
        self.assert_fits(rerun, results.Rerun)
        self.assertEqual((rerun["changed"], rerun["hash"]), ([], bout.show(out, match=losses[0]["match"])["hash"]))

    def test_shards_of_a_league_file_merge(self) -> None:
        file = self.write("spring.toml", "per_pair = 4\n")
        parts = [self.folder / "1", self.folder / "2"]
        bout.league(PAIR, file=file, shard="1/2", out=parts[0])
        bout.league(from_=parts[0], shard="2/2", out=parts[1])
        self.assertEqual(bout.merge(parts, out=self.folder / "all"), bout.league(PAIR, per_pair=4))

        with closing(sqlite3.connect(parts[1] / "league.db")) as database, database:
            database.execute("UPDATE matches SET hash = zeroblob(32)")
        with self.assertRaises(bout.MismatchError):
            bout.merge(parts, out=self.folder / "false")

    def test_experiments(self) -> None:
        comparison = bout.compare("cadence", "random", against=["turtle", "rusher"])
        self.assert_fits(comparison, results.Comparison)
        self.assertEqual(comparison["verdict"], "stronger")
        sweep = bout.sweep(PAIR, vary={"hp": [1, 2]}, min={"decisive": "10%"}, per_pair=4)
        self.assert_fits(sweep, results.Sweep)
        self.assertEqual([rule_set["rules"]["hp"] for rule_set in sweep["rule_sets"]], [1, 2])
        tuning = bout.tune(PAIR, budgets=["20k", 30_000], per_pair=2)
        self.assert_fits(tuning, results.Tuning)
        self.assertLessEqual({20_000, 30_000}, {point["fuel"] for point in tuning["sweep"]})
        profile = bout.profile("rusher", against="turtle", tick=0)
        self.assert_fits(profile, results.Profile)
        self.assertEqual(profile["foe"], "turtle")
        self.assert_fits(bout.league(game=KUHN, per_pair=2, finals=2), results.League)
        self.assert_fits(bout.check("rusher"), results.Check)
        self.assert_fits(bout.bots(), list[results.HouseBot])
        self.assertEqual([bot["name"] for bot in bout.bots(game=NIM)], ["random"])

    def test_the_answer_no_is_returned(self) -> None:
        check = bout.check(self.write("broken.py", "def observe("))
        self.assertFalse(check["admitted"])
        self.assertIn("SyntaxError", check["refusal"])
        replay = bout.match(*PAIR)
        replay["ticks"][0]["fuel"][0] += 1
        verification = bout.verify(self.write("changed.json", json.dumps(replay)))
        self.assert_fits(verification, results.Verification)
        self.assertNotEqual(verification["differences"], [])

    def test_bad_input_raises_with_the_message_of_bout(self) -> None:
        with mock.patch.dict(os.environ, CLICOLOR_FORCE="1"):
            with self.assertRaisesRegex(bout.InputError, '^there is no house bot "nobody"'):
                bout.match("nobody", "cadence")
        with self.assertRaisesRegex(bout.InputError, "--per-pair"):
            bout.league(per_par=2)  # type: ignore[call-arg]
        with self.assertRaisesRegex(bout.InputError, "can't be passed to bout"):
            bout.league(params={"rusher.x": object()})

    def test_a_failure_of_the_machine_raises(self) -> None:
        full_disk = self.write("bout", f'#!/bin/sh\nulimit -f 1\nexec "{bout.binary()}" "$@"\n')
        full_disk.chmod(0o755)
        with mock.patch.dict(os.environ, BOUT_BIN=str(full_disk)), self.assertRaisesRegex(bout.HostError, "too large"):
            bout.match(*PAIR, out=self.folder / "replay.json")
        with mock.patch.dict(os.environ, BOUT_BIN="missing/bout"), self.assertRaisesRegex(bout.HostError, "BOUT_BIN"):
            bout.bots()

    def test_a_warning_names_the_line_that_called(self) -> None:
        with self.assertWarnsRegex(bout.BoutWarning, '^rusher never read the parameter "x"') as caught:
            bout.match(*PAIR, params={"rusher.x": 1})
        self.assertEqual(caught.filename, __file__)

    def test_an_environment_names_the_missing_extra(self) -> None:
        with mock.patch.dict(sys.modules, gymnasium=None), self.assertRaisesRegex(ImportError, r"bout-engine\[rl\]"):
            bout.gym_env("arena", foe="cadence")
