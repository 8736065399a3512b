"""What the SDKs' tests share: they make a bot's folder, play it, and run it natively on the calls of that match."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path
from typing import Any

BOUT = str(Path(os.environ["BOUT_BIN"]).absolute())
CHECKOUT = Path(__file__).parents[2]
# A game with every kind of type, and a bot for it in each compiled language that answers what it sees.
WIDE = CHECKOUT / "host/cli/tests/bots/custom/wide"
ECHO = CHECKOUT / "host/cli/tests/bots/custom/echo"
DRAWING_PREFIX = "bout:draw "


class SdkTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_tool(self, *words: str | Path | int, folder: str = ".", env: Mapping[str, str] | None = None) -> str:
        """Runs a program that must succeed, and returns its standard output."""
        line = [str(word) for word in words]
        everything = {**os.environ, **(env or {})}
        ran = subprocess.run(line, capture_output=True, text=True, cwd=self.scratch / folder, env=everything)
        self.assertEqual(ran.returncode, 0, f"{line}:\n{ran.stdout}{ran.stderr}")
        return ran.stdout

    def bout(self, *args: str | Path | int) -> Any:
        return json.loads(self.run_tool(BOUT, *args, "--json"))

    def write(self, name: str, text: str) -> None:
        (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (self.scratch / name).write_text(text, encoding="utf-8")

    def new_bot(self, language: str, game: str) -> None:
        """Makes the folder `mine`. The game is arena, baseball or wide."""
        shutil.rmtree(self.scratch / "mine", ignore_errors=True)
        self.game = str(WIDE) if game == "wide" else game
        self.foe = "mine" if game == "wide" else "random"
        self.bout("new", "mine", "--lang", language, "--game", self.game)

    def play(self, **params: object) -> Any:
        """Plays `mine` in seat 0, keeps the match as match.json, and returns it with its logs."""
        flags = [f"--param=mine.{key}={value}" for key, value in params.items()]
        return self.bout("match", "mine", self.foe, "--game", self.game, "--logs", "--out", "match.json", *flags)

    def rerun(self) -> list[Any]:
        """Writes the calls of match.json to mine/match.calls, and returns its steps."""
        rerun = self.bout("rerun", "match.json", "--bot", "mine", "--game", self.game, "--calls", "mine/match.calls")
        self.assertEqual(rerun["changed"], [])
        return list(rerun["steps"])


def written(replay: Any) -> list[str]:
    """The lines that seat 0 logged in the first step."""
    return [line for line in replay["logs"][0][0]["text"].splitlines() if not line.startswith(DRAWING_PREFIX)]


def shapes(replay: Any) -> list[Any]:
    """What seat 0 drew in the first step."""
    lines = replay["logs"][0][0]["text"].splitlines()
    return [json.loads(line.removeprefix(DRAWING_PREFIX)) for line in lines if line.startswith(DRAWING_PREFIX)]
