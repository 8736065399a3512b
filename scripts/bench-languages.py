#!/usr/bin/env python3
"""Measures the languages against each other, and prints a Markdown table. Run it on a quiet machine.

edit      the time from saving a change to a starter until `bout match` has printed its result
trapper   the fuel, size and start time of one strategy in each language
"""

import argparse
import json
import os
import re
import secrets
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parent.parent
BOUT = os.environ.get("BOUT_BIN") or str(CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/bout")
FOES = ["cadence", "random", "rusher", "sniper", "turtle"]
# A number that each arena starter decides by. Changing a comment would leave the component as it was, and cached.
TUNABLE = re.compile(r"([Cc]hance\(1, |rand\(\) % |distance > |1\.0 / )\d+")


def bout(*arguments: object) -> str:
    ran = subprocess.run([BOUT, *map(str, arguments)], capture_output=True, text=True, check=False)
    if ran.returncode != 0:
        raise SystemExit(f"bout {' '.join(map(str, arguments))} failed:\n{ran.stderr}")
    return ran.stdout


def timed(*arguments: object) -> tuple[float, Any]:
    started = time.perf_counter()
    printed = bout(*arguments, "--json")
    return time.perf_counter() - started, json.loads(printed)


def edit_rows(scratch: Path, runs: int) -> Iterator[list[str]]:
    yield ["Language", "Edit to result, median", "Slowest", "With no edit"]
    for language in json.loads(bout("doctor", "--json"))["languages"]:
        folder = scratch / language["language"]
        main = Path(json.loads(bout("new", folder, "--lang", language["language"], "--json"))["start_at"])
        digests = {timed("match", folder, "random")[1]["bots"][0]["sha256"]}
        times = []
        for _ in range(runs):
            # A number that no cache is likely to have. A compiler can fold larger ones into equal code.
            main.write_text(TUNABLE.sub(rf"\g<1>{1000 + secrets.randbelow(60_000)}", main.read_text(), count=1))
            seconds, replay = timed("match", folder, "random")
            times.append(seconds)
            digests.add(replay["bots"][0]["sha256"])
        if len(digests) != runs + 1:
            raise SystemExit(f"editing {main.name} did not change the bot; extend TUNABLE")
        unchanged = timed("match", folder, "random")[0]
        yield [
            language["title"],
            *(f"{seconds:.2f} s" for seconds in (statistics.median(times), max(times), unchanged)),
        ]


def fuel_of(bot: Path, scratch: Path) -> tuple[list[int], list[int]]:
    """The fuel of each start and each call, over 200 matches that are the same for every language."""
    starts, calls = [], []
    for foe in FOES:
        out = tempfile.mkdtemp(dir=scratch)
        bout("league", "--bot", f"trapper={bot}", "--bot", foe, "--per-pair", 40, "--out", out)
        for replay in map(json.loads, bout("export", out, "--format", "jsonl").splitlines()):
            seat = [entry["name"] for entry in replay["bots"]].index("trapper")
            starts += replay["bots"][seat]["starts"]
            calls += [tick["fuel"][seat] for tick in replay["ticks"]]
    return starts, calls


def start_seconds(bot: Path, scratch: Path, runs: int) -> float:
    """Half of a one-tick match against itself. Taking a short league from a long one leaves out loading the bot."""

    def league(matches: int) -> float:
        flags = ["--bot", f"a={bot}", "--bot", f"b={bot}", "--set", "tick_limit=1", "--jobs", 1, "--per-pair", matches]
        return min(timed("league", *flags, "--out", tempfile.mkdtemp(dir=scratch))[0] for _ in range(runs))

    return (league(1002) - league(2)) / 2000


def trapper_rows(scratch: Path, runs: int) -> Iterator[list[str]]:
    yield ["Language", "Size", "Fuel to start", "Fuel per tick, median", "Mean", "Max", "Start time"]
    titles = {entry["language"]: entry["title"] for entry in json.loads(bout("doctor", "--json"))["languages"]}
    bots = [
        (titles[bot["language"]], CHECKOUT / f"bots/built/arena/{bot['name']}.wasm")
        for bot in json.loads(bout("bots", "--game", "arena", "--json"))
        if bot["name"].startswith("trapper")
    ]
    for title, ending in [("JavaScript module", "-module.js"), ("Classic script", ".js"), ("Python", ".py")]:
        bots.append((title, CHECKOUT / f"bots/scripts/trapper{ending}"))
    for title, bot in bots:
        starts, calls = fuel_of(bot, scratch)
        fuel = [statistics.median(starts), statistics.median(calls), statistics.mean(calls), max(calls)]
        size, start = bot.stat().st_size / 1000, start_seconds(bot, scratch, runs) * 1e6
        yield [title, f"{size:,.0f} kB", *(f"{amount:,.0f}" for amount in fuel), f"{start:,.0f} µs"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=["edit", "trapper"])
    parser.add_argument("--runs", type=int, default=5, help="how often each thing is timed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.table == "edit":
            rows = edit_rows(Path(scratch), options.runs)
        else:
            rows = trapper_rows(Path(scratch), options.runs)
        for number, row in enumerate(rows):
            print("| " + " | ".join(row) + " |", flush=True)
            if number == 0:
                print("|---|" + "--:|" * (len(row) - 1))


if __name__ == "__main__":
    main()
