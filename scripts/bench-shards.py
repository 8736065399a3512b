#!/usr/bin/env python3
"""Measures what sharding and merging cost, and estimates from it a league of two million matches on 100 machines.

It counts processor time, so other work on the machine changes it little. It prints Markdown.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
STRATEGIES = ["rusher", "sniper", "turtle", "trapper", "cadence"]
BOTS, PAIRINGS = 200, 19_900
GOAL_MATCHES, GOAL_SHARDS, GOAL_THREADS = 100 * PAIRINGS, 100, 8
DEFAULT_FUEL = 20_000_000


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def run(bout: Path, line: str) -> Run:
    environment = os.environ | {"BOUT_CACHE_DIR": "cache"}
    with subprocess.Popen(
        [bout, *line.split(), "--jobs=1"], stdout=subprocess.PIPE, text=True, env=environment
    ) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"bout {line} failed")
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output)


def write_league(per_pair: int) -> None:
    """Each bot gets a custom section of its own, so that it is compiled and loaded as a stranger's would be."""
    for number in range(BOTS):
        component = (CHECKOUT / f"bots/built/arena/{STRATEGIES[number % len(STRATEGIES)]}.wasm").read_bytes()
        Path(f"{number}.wasm").write_bytes(component + b"\0\4\3%03d" % number)
    Path("league.toml").write_text(f"bots = {[f'{number}.wasm' for number in range(BOTS)]}\nper_pair = {per_pair}")


def fuel_a_second(bout: Path) -> float:
    """Of a bot that searches, as those that use their budget do."""
    league = "league --bot planner --bot cadence --per-pair 20 --json"
    run(bout, f"{league} --prepare --out compiled")
    played = run(bout, f"{league} --shard 1/1 --out search")
    rows = csv.DictReader(run(bout, "export search --format csv").output.splitlines())
    return sum(int(row["fuel_0"]) + int(row["fuel_1"]) for row in rows) / played.seconds


def measure(bout: Path, per_pair: int, count: int) -> None:
    write_league(per_pair)
    prepared = run(bout, "league league.toml --prepare --out whole --json")
    idle = run(bout, "league league.toml --prepare --out whole --json")
    whole = run(bout, "league --resume --out whole --json")
    shards = [run(bout, f"league --from whole --shard {i + 1}/{count} --out s{i} --json") for i in range(count)]
    merge = run(bout, f"merge {' '.join(f's{i}' for i in range(count))} --out merged --json")
    if merge.output != whole.output:
        sys.exit("the merged league is not the one that was played whole")

    summary, seconds = json.loads(whole.output), [shard.seconds for shard in shards]
    matches, size = summary["matches"], Path("merged/league.db").stat().st_size
    print(f"{BOTS} bots, {matches:,} matches, {count} shards, {size / 1e6:.0f} MB of league.db\n")
    print("| Step | Processor seconds | Peak memory |\n|---|--:|--:|")
    for step, took, most in [
        ("Compiling the bots, once a machine", prepared.seconds - idle.seconds, prepared.megabytes),
        ("The league played whole, with its report", whole.seconds, whole.megabytes),
        (f"All shards ({min(seconds):.2f} to {max(seconds):.2f} each)", sum(seconds), max(s.megabytes for s in shards)),
        ("`merge`, with its checks and the report", merge.seconds, merge.megabytes),
    ]:
        print(f"| {step} | {took:.1f} | {most:.0f} MB |")

    rate, ticks = fuel_a_second(bout), summary["steps"] / matches
    a_match = 2 * ticks * DEFAULT_FUEL / rate
    a_shard = max(0.0, sum(seconds) - whole.seconds) / count
    playing = GOAL_MATCHES * a_match / (GOAL_SHARDS * GOAL_THREADS)
    starting, merging = prepared.seconds + a_shard, merge.seconds * GOAL_MATCHES / matches
    print(f"\nA shard adds {a_shard:.2f} s. A match has {ticks:.0f} ticks. A search burns {rate / 1e9:.1f}G fuel/s.")
    print(f"Estimate for {GOAL_MATCHES:,} matches that use all their fuel, {a_match:.2f} s each:")
    print(
        f"{GOAL_MATCHES * a_match / 86_400:.0f} processor days. On {GOAL_SHARDS} machines of {GOAL_THREADS} processors,"
    )
    print(f"{starting:.0f} s to start + {playing:.0f} s to play + {merging:.0f} s to merge", end=" ")
    print(f"= {(starting + playing + merging) / 60:.0f} minutes.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--bout", type=Path, default=Path(os.environ.get("CARGO_TARGET_DIR", CHECKOUT / "target"), "release/bout")
    )
    parser.add_argument("--per-pair", type=int, default=10, help="100 makes the two million matches (default: 10)")
    parser.add_argument("--shards", type=int, default=GOAL_SHARDS)
    args = parser.parse_args()
    bout = args.bout.absolute()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        measure(bout, args.per_pair, args.shards)


if __name__ == "__main__":
    main()
