"""Plays or verifies a bout league on a Ray cluster, one task a shard.

The workers need no bout and no shared disk: the binary and the league's files travel through Ray's object store.
Run the same command again, and it goes on where it stopped. Flags that are not listed here go to bout.
"""

# What the workers run stays in this file, since Ray ships the main module's code and only refers to any other's.

import argparse
import fcntl
import hashlib
import json
import logging
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

import local_ray
import ray
from ray.exceptions import RayError, RayTaskError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

Json = dict[str, Any]

DEFAULT_SHARDS = 200
RETRIES = 5
PIECE_BYTES = 32 << 20
DATABASE = "league.db"
DIFFERS, BAD_INPUT, HOST_FAILED, INTERRUPTED = 1, 2, 3, 130


@dataclass(frozen=True)
class Parcel:
    """The binary and a league's folder, in pieces in Ray's object store."""

    run: str
    files: dict[str, list["ray.ObjectRef[bytes]"]]

    def home(self) -> Path:
        """This run's folder on the node that calls it."""
        return Path(tempfile.gettempdir(), f"bout-{self.run}-{ray.get_runtime_context().get_node_id()[:16]}")

    def unpack(self) -> Path:
        """Once for each node, whichever of its tasks comes first."""
        home = self.home()
        home.mkdir(mode=0o700, exist_ok=True)
        with (home / "unpacked").open("a") as mark:
            fcntl.flock(mark, fcntl.LOCK_EX)
            if os.fstat(mark.fileno()).st_size == 0:
                for name, pieces in self.files.items():
                    (home / name).parent.mkdir(parents=True, exist_ok=True)
                    with (home / name).open("wb") as file:
                        file.writelines(ray.get(piece) for piece in pieces)
                (home / "bout").chmod(0o700)
                mark.write("yes")
        return home


def run_shard(parcel: Parcel, command: list[str]) -> bytes:
    """On a worker. Gives a played shard's database, or a verified shard's verdict."""
    home = parcel.unpack()
    with tempfile.TemporaryDirectory(dir=home) as out:
        plays = command[0] == "league"
        ran = subprocess.run(
            [str(home / "bout"), *command, "--json", *(["--out", out] if plays else [])],
            cwd=home,
            env=os.environ | {"BOUT_CACHE_DIR": str(home / "cache")},
            capture_output=True,
            check=False,
        )
        if ran.returncode == 0 or (ran.returncode == DIFFERS and ran.stdout):
            return Path(out, DATABASE).read_bytes() if plays else ran.stdout
    # Bad input is as bad on the next try, so only the other kind is among those that Ray retries.
    failure = ValueError if ran.returncode == BAD_INPUT else ChildProcessError
    raise failure(f"bout {' '.join(command)} ended with status {ran.returncode}: {ran.stderr.decode(errors='replace')}")


def clear_node(parcel: Parcel) -> None:
    shutil.rmtree(parcel.home(), ignore_errors=True)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def pieces_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(PIECE_BYTES), b"")


def files_to_ship(bout: Path, league: Path) -> dict[str, Path]:
    paths = [league / DATABASE, league / f"{DATABASE}-wal", *sorted(league.glob("bots/*"))]
    return {"bout": bout} | {f"league/{path.relative_to(league)}": path for path in paths if path.is_file()}


@contextmanager
def shipped(files: dict[str, Path], address: str | None) -> Iterator[Parcel]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Ray tells of a lost node on stdout, which is for the result.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        if address is None:
            stack.enter_context(local_ray.confined())
            ray.init("local", include_dashboard=False, logging_level=logging.ERROR)
        else:
            ray.init(address, logging_level=logging.ERROR)
        stack.callback(ray.shutdown)
        # In place of the handler that Ray sets, so that a scheduler that ends the driver lets it clear up.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        stored = {name: [ray.put(piece) for piece in pieces_of(path)] for name, path in files.items()}
        parcel = Parcel(secrets.token_hex(8), stored)
        stack.callback(clear_nodes, parcel)
        yield parcel


def clear_nodes(parcel: Parcel) -> None:
    nodes = [node["NodeID"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    task = ray.remote(clear_node)
    places = [NodeAffinitySchedulingStrategy(node, soft=False) for node in nodes]
    clearing = [task.options(num_cpus=0, scheduling_strategy=place).remote(parcel) for place in places]
    ray.wait(clearing, num_returns=len(clearing), timeout=30)


def run_shards(args: argparse.Namespace, files: dict[str, Path], command: list[str], results: list[Path]) -> None:
    """Runs `command` for each shard whose file in `results` is not there yet, and writes that file."""
    count = len(results)
    missing = {f"{number}/{count}": path for number, path in enumerate(results, 1) if not path.exists()}
    if len(missing) < count:
        note(f"Kept {count - len(missing)} of {count} shards from before.")
    if not missing:
        return
    with shipped(files, args.address) as parcel:
        if all(node["Resources"].get("CPU", 0) < args.jobs for node in ray.nodes() if node["Alive"]):
            note(f"No node has {args.jobs} processors for a shard; waiting for one to join.")
        task = ray.remote(run_shard).options(num_cpus=args.jobs, max_retries=RETRIES, retry_exceptions=[OSError])
        unsent = list(missing)
        pending: dict[Any, str] = {}
        note(f"Sending {len(unsent)} shards to Ray.")
        started = time.monotonic()
        try:
            for done in range(1, len(missing) + 1):
                # Twice what the cluster can run keeps it busy, and still asks an autoscaler for more.
                while unsent and len(pending) < 2 * max(1, ray.cluster_resources().get("CPU", 0) // args.jobs):
                    shard = unsent.pop(0)
                    pending[task.remote(parcel, [*command, f"--shard={shard}", f"--jobs={args.jobs}"])] = shard
                [finished], _ = ray.wait(list(pending))
                shard = pending.pop(finished)
                write_whole(missing[shard], ray.get(finished))
                left = len(missing) - done
                time_left = timedelta(seconds=round((time.monotonic() - started) * left / done))
                note(f"Shard {shard} is done: {count - left} of {count}, {time_left} left")
        finally:
            # Until a task has ended, it may write to the folder that is cleared next. Short ones are waited for,
            # because Ray can abort when a task is cancelled just as it ends.
            for unfinished in still_running(list(pending)):
                ray.cancel(unfinished)
            still_running(list(pending))


def still_running(tasks: list[Any]) -> list[Any]:
    """Those that have not ended after a short wait."""
    _, running = ray.wait(tasks, num_returns=len(tasks), timeout=10, fetch_local=False)
    return list(running)


def write_whole(path: Path, contents: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".part").open("wb") as part:
        part.write(contents)
        part.flush()
        os.fsync(part.fileno())
    os.replace(part.name, path)


def summary_from(bout: Path, *command: str) -> Json:
    summary: Json = json.loads(subprocess.run([bout, *command, "--json"], stdout=subprocess.PIPE, check=True).stdout)
    return summary


def shard_count(args: argparse.Namespace, summary: Json) -> int:
    """Never by the cluster's size, which may be another when the run goes on."""
    count: int = args.shards or max(1, min(DEFAULT_SHARDS, summary["scheduled"] // 1000))
    return count


def play(args: argparse.Namespace, flags: list[str]) -> int:
    out, output = args.out.absolute(), ["--json"] * args.json + ["--no-report"] * ("--no-report" in flags)
    summary = summary_from(args.bout, "league", *flags, "--prepare", f"--out={out}")
    if "shard" in summary:
        raise ValueError("the driver chooses the shards; leave out --shard, and give --shards N if you like")
    if summary["matches"] == summary["scheduled"]:
        return subprocess.call([args.bout, "league", "--resume", f"--out={out}", *output])

    # bout lets a league's folder change only by more bots, so its number of matches tells its states apart.
    count, work = shard_count(args, summary), out / f"shards-of-{summary['scheduled']}-matches"
    folders = [f"{number}-of-{count}" for number in range(1, count + 1)]
    results = [work / folder / DATABASE for folder in folders]
    run_shards(args, files_to_ship(args.bout, out), ["league", "--from=league"], results)

    spot_check = [f"--spot-check={args.spot_check}", f"--seed={secrets.token_hex(16)}"] if args.spot_check else []
    status = subprocess.call([args.bout, "merge", *folders, f"--out={out}", *spot_check, *output], cwd=work)
    if status == 0:
        shutil.rmtree(work)
    else:
        note(f"The shards are in {work}. Remove any that is named above, and run this again.")
    return status


def outline_of(bout: Path, folder: Path) -> Json:
    """`show` refuses a league that differs from its seal. That one must still be verified, to find where."""
    shown = subprocess.run([bout, "show", folder, "--json"], capture_output=True, check=False)
    if shown.returncode == 0:
        summary: Json = json.loads(shown.stdout)
        return summary
    checked = subprocess.run([bout, "verify", folder, "--rules-only", "--json"], stdout=subprocess.PIPE, check=False)
    if checked.returncode != DIFFERS:
        checked.check_returncode()
    verdict: Json = json.loads(checked.stdout)
    return {**verdict, "scheduled": verdict["matches"]}


def verify(args: argparse.Namespace, flags: list[str]) -> int:
    summary = outline_of(args.bout, args.folder.absolute())
    if "shard" in summary:
        raise ValueError(f"{args.folder} is one shard; merge the league first, or give it to `bout verify`")
    count, files = shard_count(args, summary), files_to_ship(args.bout, args.folder)

    # Verdicts wait in the user's own folder, since the league's may be a stranger's, under all that they depend on.
    key = hashlib.sha256(
        json.dumps([count, flags, {name: path.stat().st_size for name, path in files.items()}]).encode()
    )
    for path in files.values():
        for piece in pieces_of(path):
            key.update(piece)
    cache = os.environ.get("BOUT_CACHE_DIR") or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "bout")
    work = Path(cache, f"verdicts-{key.hexdigest()}")
    results = [work / f"{number}.json" for number in range(1, count + 1)]
    run_shards(args, files, ["verify", "league", *flags], results)

    verdict = combined([json.loads(path.read_bytes()) for path in results])
    shutil.rmtree(work)
    print(json.dumps(verdict) if args.json else in_words(verdict))
    return DIFFERS if verdict["differences"] else 0


def combined(verdicts: list[Json]) -> Json:
    # Every shard reports what is wrong with the league as a whole.
    found = {json.dumps(difference): difference for verdict in verdicts for difference in verdict["differences"]}
    return {
        **{key: sum(verdict[key] for verdict in verdicts) for key in ("checked", "identical", "matches", "unlisted")},
        **{key: all(verdict[key] for verdict in verdicts) for key in ("meter_checked", "bots_run")},
        "differences": sorted(found.values(), key=lambda one: -1 if one["match"] is None else one["match"]),
        "hash": verdicts[0]["hash"],
    }


def in_words(verdict: Json) -> str:
    lines = []
    for found in verdict["differences"]:
        line = ("" if found["match"] is None else f"match {found['match']}, ") + f"{found['at']}: {found['what']}"
        lines.append(line if line.isprintable() else ascii(line))
    how = "played again" if verdict["bots_run"] else "by the rules alone"
    fuel = "" if verdict["meter_checked"] else ", fuel not compared"
    lines.append(
        f"{verdict['identical']}/{verdict['checked']} identical ({how}{fuel}), of {verdict['matches']} matches"
    )
    lines.append("NOT verified" if verdict["differences"] else f"Verified, with hash {verdict['hash']}")
    return "\n".join(lines)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def binary(text: str) -> Path:
    found = shutil.which(text)
    if found is None:
        raise argparse.ArgumentTypeError(f"there is no program {text}; install bout, or give its path")
    return Path(found).absolute()


def parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--address", help="a running cluster, as HEAD:6379 or auto (default: start Ray on loopback)")
    common.add_argument("--bout", type=binary, default="bout", help="the binary to ship (default: the one on PATH)")
    common.add_argument("--shards", type=positive, help=f"default: one for 1,000 matches, {DEFAULT_SHARDS} at most")
    common.add_argument("--jobs", "-j", type=positive, default=1, help="processors for each shard (default: 1)")
    common.add_argument("--json", action="store_true", help="print the result as bout does with --json")

    root = argparse.ArgumentParser(prog="on-ray", description=__doc__, allow_abbrev=False)
    commands = root.add_subparsers(required=True)
    league = commands.add_parser("league", parents=[common], allow_abbrev=False, help="takes what `bout league` does")
    league.add_argument("--out", type=Path, required=True, help="the league's folder, on this machine")
    league.add_argument("--spot-check", type=positive, metavar="N", help="play N matches of each shard again, here")
    league.set_defaults(run=play)
    check = commands.add_parser("verify", parents=[common], allow_abbrev=False, help="takes what `bout verify` does")
    check.add_argument("folder", type=Path, help="the league's folder; give it before any flag of bout's")
    check.set_defaults(run=verify)
    return root


def main() -> int:
    args, flags = parser().parse_known_args()
    try:
        status: int = args.run(args, flags)
    except subprocess.CalledProcessError as failure:
        return failure.returncode if failure.returncode > 0 else HOST_FAILED
    except KeyboardInterrupt:
        note("Stopped. The same command goes on from here.")
        return INTERRUPTED
    except (RayError, OSError, RuntimeError, ValueError) as failure:
        cause = failure.cause if isinstance(failure, RayTaskError) else failure
        note(f"error: {str(cause).strip()}\nFinished shards are kept, and the same command goes on from there.")
        return BAD_INPUT if isinstance(cause, ValueError) else HOST_FAILED
    return status


if __name__ == "__main__":
    sys.exit(main())
