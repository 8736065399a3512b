"""Runs a bot in your own Python on the calls of a recorded match, so that a debugger can follow it."""

import importlib.util
import json
import keyword
import random
import sys
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from ._mock import meter, params

_step = 0


def step() -> int:
    """The step that `replay` is in, for a conditional breakpoint."""
    return _step


def replay(calls_file: str | PathLike[str], bot_file: str | PathLike[str]) -> dict[int, Any]:
    """Gives a bot the calls that `bout rerun --calls FILE` wrote, and returns its answers by step.

    The bot has that match's parameters, fuel and `random`. Its main file is run again for each start, but the modules
    that it imports are not. An exception in the bot is not caught.
    """
    global _step
    first, *lines = Path(calls_file).read_text(encoding="utf-8-sig", errors="replace").strip().splitlines() or [""]
    if not first.startswith("bout-calls 1 "):
        raise ValueError(
            f"{calls_file} is not a file of calls that this SDK can read; `bout rerun --calls FILE` writes one"
        )
    answers: dict[int, Any] = {}
    params.clear()
    for line in lines:
        words = iter(line.split())
        kind = next(words, "")
        if kind == "types":
            types = json.loads(next(words))
        elif kind == "budget":
            meter.fuel, meter.bank = map(int, words)
        elif kind == "param":
            key, value = map(_read_text, words)
            params[key] = value
        elif kind in ("start", "observe"):
            _step, meter.left = int(next(words)), int(next(words))
        if kind == "start":
            random.seed(int(next(words)))
            bot = _run(Path(bot_file))
            if hasattr(bot, "start"):
                bot.start(_read(types["setup"], words))
        elif kind == "observe":
            answers[_step] = bot.observe(_read(types["observation"], words))
    return answers


def _run(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if spec is None or spec.loader is None:
        raise ValueError(f"{path} is not a Python file; give the bot's main file, such as bot.py")
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _read_text(word: str) -> str:
    return bytes.fromhex(word[1:]).decode()


def _read(wit: Any, words: Iterator[str]) -> Any:
    """A value in the form in which a bot receives it. `wit` is its type, as the file describes it."""
    match wit:
        case None:
            return None
        case "string":
            return _read_text(next(words))
        case "f32" | "f64":
            return float(next(words))
        case {"record": fields}:
            values = {name: _read(part, words) for name, part in fields}
            return SimpleNamespace(**values, **{f"{name}_": values[name] for name in values if keyword.iskeyword(name)})
        case {"tuple": parts}:
            return [_read(part, words) for part in parts]
    number = int(next(words))
    match wit:
        case "bool":
            return bool(number)
        case "char":
            return chr(number)
        case {"enum": names}:
            return names[number]
        case {"flags": names}:
            return [name for bit, name in enumerate(names) if number >> bit & 1]
        case {"variant": cases}:
            return SimpleNamespace(tag=cases[number][0], val=_read(cases[number][1], words))
        case {"option": part}:
            return _read(part, words) if number else None
        case {"list": part}:
            return [_read(part, words) for _ in range(number)]
    return number
