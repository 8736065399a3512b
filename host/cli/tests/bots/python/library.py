"""Uses the standard library as a contest entrant would. A missing part shows as a crash."""

import argparse
import base64
import collections
import copy
import csv
import dataclasses
import datetime
import decimal
import enum
import fractions
import functools
import gzip
import hashlib
import inspect
import io
import json
import logging
import pickle
import pprint
import queue
import random
import re
import statistics
import string
import struct
import sys
import textwrap
import time
import timeit
import tomllib
import traceback
import typing
import unicodedata
import warnings
from pathlib import Path


class Side(enum.IntFlag):
    LEFT = enum.auto()
    RIGHT = enum.auto()


@dataclasses.dataclass(order=True, frozen=True)
class Node:
    cost: int
    path: list[str] = dataclasses.field(default_factory=list, compare=False)


class Cell(typing.NamedTuple):
    x: int
    y: int


@functools.singledispatch
def kind(value):
    return "other"


@kind.register
def _(value: int):
    return "int"


def check_structures():
    assert Side(3) == Side.LEFT | Side.RIGHT and kind(1) == "int"
    assert dataclasses.asdict(dataclasses.replace(Node(1), cost=2)) == {"cost": 2, "path": []}
    assert pickle.loads(pickle.dumps(copy.deepcopy([Node(1), Cell(1, 2)]))) == [Node(1), (1, 2)]
    assert collections.Counter("aab").most_common(1) == [("a", 2)]
    assert typing.get_type_hints(Cell) == {"x": int, "y": int}
    assert list(inspect.signature(kind).parameters) == ["value"]
    frontier = queue.PriorityQueue()
    frontier.put(Node(2))
    frontier.put(Node(1))
    assert frontier.get().cost == 1


def check_numbers():
    assert statistics.stdev([1, 2, 3]) == 1 and statistics.NormalDist().cdf(0) == 0.5
    assert fractions.Fraction("1/3") * 3 == 1 and decimal.Decimal("0.1") * 3 == decimal.Decimal("0.3")
    assert random.Random("text").choices([1, 2], [0, 1]) == [2] and random.gauss(0, 1) < 10
    assert len(str(7**5000)) == 4226 and f"{1234567:,} {1234.5:n}" == "1,234,567 1234.5"
    assert struct.unpack("<f", base64.b64decode("AACAPw==")) == (1.0,)


def check_text():
    assert re.sub(r"(?P<n>\d+)", r"<\g<n>>", "a1") == "a<1>" and "\N{BULLET}" == "•"
    assert unicodedata.name("é").endswith("ACUTE") and string.Template("$a").substitute(a=1) == "1"
    assert next(csv.DictReader(io.StringIO("a,b\n1,2"))) == {"a": "1", "b": "2"}
    assert tomllib.loads("a = 1") == json.loads(json.dumps({"a": 1}, indent=2))
    assert pprint.pformat(Node(1)) == "Node(cost=1, path=[])" and textwrap.fill("a b", 1) == "a\nb"
    assert gzip.decompress(gzip.compress(b"x")) == b"x" and hashlib.md5(b"").hexdigest().startswith("d41d")
    assert hashlib.sha256(b"").hexdigest().startswith("e3b0")
    assert all("é".encode(name).decode(name) == "é" for name in ("utf-16", "latin-1", "cp1252", "utf-8-sig"))
    assert Path(__file__).resolve().read_text().startswith('"""Uses')


def check_time():
    began = time.perf_counter(), time.process_time()
    time.sleep(2)
    assert 2 <= time.perf_counter() - began[0] < 2.1 and time.process_time() > began[1]
    assert timeit.timeit(lambda: 0, number=3) > 0
    assert datetime.datetime.strptime("2020-01-02", "%Y-%m-%d").strftime("%A") == "Thursday"


def check_debugging():
    try:
        sys.platfrom  # noqa: B018
    except AttributeError:
        assert "sys.platfrom" in traceback.format_exc()
    with warnings.catch_warnings(record=True) as caught:
        warnings.warn("careful", stacklevel=1)
    assert len(caught) == 1
    parser = argparse.ArgumentParser()
    parser.add_argument("--depth", type=int, default=3)
    assert parser.parse_args().depth == 3
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    logging.info("logged")


def start(setup):
    for check in (check_structures, check_numbers, check_text, check_time, check_debugging):
        check()
    print("all", "passed", file=sys.stderr, flush=True)


def observe(seen):
    return "wait"


if __name__ == "__main__":
    raise SystemExit("this must not run in a match")
