"""Runs bout on copies of the games, so that no build writes into the checkout."""

import json
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

BOUT = str(Path(os.environ["BOUT_BIN"]).absolute())
EXAMPLES = Path(__file__).parents[2] / "examples" / "games"

# It is shared by all tests, so that each game is built once. It is removed at exit.
_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name)


def bout(*args: str | Path | int) -> str:
    ran = subprocess.run([BOUT, *map(str, args)], capture_output=True, text=True, cwd=SCRATCH)
    if ran.returncode != 0:
        raise AssertionError(f"bout {args} ended with status {ran.returncode}:\n{ran.stdout}{ran.stderr}")
    return ran.stdout


@cache
def example(name: str) -> Path:
    return shutil.copytree(EXAMPLES / name, SCRATCH / name, ignore=shutil.ignore_patterns("bout-sdk", "target"))


def league(game: Path, bots: list[str], *flags: str | Path | int) -> Any:
    return json.loads(bout("league", "--game", game, *(f"--bot={bot}" for bot in bots), *flags, "--json"))


def replays(game: Path, bots: list[str], *flags: str | int) -> list[Any]:
    """Plays a league, and returns all its matches."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "league"
        league(game, bots, *flags, "--out", out, "--no-report")
        return [json.loads(line) for line in bout("export", out).splitlines()]
