#!/usr/bin/env python3
"""Computes both hashes of each replay on standard input, from docs/formats.md alone.

    bout export demo --format jsonl | scripts/hash-replay.py

It shares no code with bout. The status is 1 if a replay states another hash.
"""

import hashlib
import json
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

FIGURES = {
    "arena": ["size", "tick_limit", "hp", "damage", "energy_max", "energy_regen", "dash_distance"],
    "baseball": ["digits", "rounds", "turn_limit"],
}
COSTS = ["move", "dash", "strike", "guard"]
COMMANDS = ["wait", "guard"] + [f"{kind}:{way}" for kind in ("move", "dash", "strike") for way in "NSEW"]
FAULTS = [None, "out-of-fuel", "crash", "stack-overflow", "bad-answer"]
LIMITS = ["fuel", "bank", "start_fuel", "memory", "faults"]
NONE = 255


class Float(str):
    """A float as the replay writes it, since its text is what is hashed."""


def number(value: int, width: int) -> bytes:
    return value.to_bytes(width, "little")


def text(value: str) -> bytes:
    return number(len(value.encode()), 4) + value.encode()


def steps(replay: Json) -> Iterator[Json]:
    if "game_sha256" in replay or replay["game"] == "arena":
        yield from replay["steps" if "game_sha256" in replay else "ticks"]
        return
    for played in replay["rounds"]:
        yield played
        yield from played["turns"]
    if replay["outcome"]["reason"] != "forfeit":
        yield replay["closing"]


def arena(replay: Json) -> Iterator[bytes]:
    yield from (number(replay["rules"]["cost"][command], 4) for command in COSTS)
    yield lineup(replay)
    for row in replay["board"]["walls"]:
        yield number(sum(1 << x for x, cell in enumerate(row) if cell == "#"), 8)
    yield from map(bytes, replay["board"]["starts"])
    for tick in steps(replay):
        yield b"\x01"
        for asked, played, fighter in zip(tick["asked"], tick["played"], tick["fighters"], strict=True):
            yield bytes([NONE if asked is None else COMMANDS.index(asked), COMMANDS.index(played)])
            yield bytes(fighter[key] for key in ("x", "y", "hp", "energy")) + number(fighter["violations"], 2)


def baseball(replay: Json) -> Iterator[bytes]:
    yield lineup(replay)
    violations = [0, 0]
    for step in steps(replay):
        ask = 0 if "secrets" in step else 1 if "guesses" in step else 2
        yield bytes([1, ask])
        for seat, code in enumerate(step.get("secrets") or step.get("guesses") or [None, None]):
            violations[seat] += code is None and ask != 2
            score = step["scores"][seat] if ask == 1 else None
            yield number(65535 if code is None else int(code), 2) + bytes(score or [NONE, NONE])
            yield bytes([step["faults"][seat] is not None]) + number(violations[seat], 2)


def lineup(replay: Json) -> bytes:
    return bytes.fromhex(replay["seed"]) + b"".join(text(bot["name"]) for bot in replay["bots"])


def compact(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{compact(key)}:{compact(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(compact, value)) + "]"
    return value if isinstance(value, Float) else json.dumps(value, ensure_ascii=False)


def custom(replay: Json) -> Iterator[bytes]:
    played, outcome, seats = replay["steps"], replay["outcome"], range(len(replay["bots"]))
    yield text("bout custom replay") + bytes.fromhex(replay["game_sha256"]) + text(compact(replay["rules"]))
    yield bytes.fromhex(replay["seed"]) + bytes([len(seats)])
    yield from (text(bot["name"]) for bot in replay["bots"])
    yield number(len(played), 4)
    yield from (number(sum(step["asked"][seat] << seat for seat in seats), 2) for step in played)
    for seat in seats:
        own = [step for step in played if step["asked"][seat]]
        answers = [None if step["faults"][seat] else compact(step["commands"][seat]) for step in own]
        positions = {command: at for at, command in enumerate(dict.fromkeys(filter(None, answers)))}
        yield number(len(positions), 4)
        yield from map(text, positions)
        yield from (number(65535 if answer is None else positions[answer], 2) for answer in answers)
    violations = [(at, violation) for at, step in enumerate(played) for violation in step.get("violations", [])]
    yield number(len(violations), 4)
    yield from (number(at, 4) + bytes([violation["seat"]]) + text(violation["why"]) for at, violation in violations)
    yield text(outcome["reason"]) + bytes(outcome["places"])
    yield number(sum(1 << seat for seat in outcome.get("forfeited", [])), 2) + bytes([outcome["scores"] is not None])
    yield from (number(score % 2**64, 8) for score in outcome["scores"] or [])


def match_hash(replay: Json) -> str:
    if "game_sha256" in replay:
        return hashlib.sha256(b"".join(custom(replay))).hexdigest()
    game, outcome = replay["game"], replay["outcome"]
    parts = [text("bout replay"), text(game)]
    parts += [number(replay["rules"][figure], 4) for figure in FIGURES[game]]
    parts += arena(replay) if game == "arena" else baseball(replay)
    parts += [bytes([0, NONE if outcome["winner"] is None else outcome["winner"]]), text(outcome["reason"])]
    return hashlib.sha256(b"".join(parts)).hexdigest()


def seats_asked(replay: Json, step: Json) -> list[bool]:
    return list(step["asked"]) if "game_sha256" in replay else [True, True]


def meter_hash(replay: Json) -> str:
    runtimes = [bot.get("runtime", "") for bot in replay["bots"]]
    meter = "+".join([replay["meter"], *runtimes]) if any(runtimes) else replay["meter"]
    params = [bot.get("params", {}) for bot in replay["bots"]]
    if any(params):
        meter += "\n" + json.dumps(params, separators=(",", ":"), ensure_ascii=False)
    parts = [text("bout meter"), bytes.fromhex(replay["hash"]), text(meter)]
    for bot in replay["bots"]:
        parts += [bytes.fromhex(bot["sha256"]), *(number(bot["limits"][limit], 8) for limit in LIMITS)]
        parts += [number(len(bot["starts"]), 4), *(number(fuel, 8) for fuel in bot["starts"])]
    calls = list(steps(replay))
    parts.append(number(len(calls), 4))
    for step in calls:
        for asked, fuel, fault in zip(seats_asked(replay, step), step["fuel"], step["faults"], strict=True):
            if asked:
                parts.append(number(fuel, 7) + bytes([FAULTS.index(fault)]))
    return hashlib.sha256(b"".join(parts)).hexdigest()


def main() -> int:
    league = hashlib.sha256()
    count = wrong = 0
    for count, line in enumerate(sys.stdin.buffer, start=1):
        replay = json.loads(line, parse_float=Float)
        hashes = [match_hash(replay), meter_hash(replay)]
        league.update(bytes.fromhex("".join(hashes)))
        if hashes != [replay["hash"], replay["meter_hash"]]:
            wrong += 1
            print(f"match {count - 1}: its data gives other hashes than it states")
    print(f"{count - wrong}/{count} replays state their own hashes; league hash {league.hexdigest()}")
    return 1 if wrong or not count else 0


if __name__ == "__main__":
    sys.exit(main())
