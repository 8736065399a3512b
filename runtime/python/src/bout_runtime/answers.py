"""Writes what a script returned as JSON, for the host. `runtime/README.md` has the details."""

import array
import json
import math
import reprlib
from json.encoder import encode_basestring_ascii as quote
from typing import Any

from .faults import BadAnswerError

MAX_DEPTH = 64

SIMPLE_TYPES = frozenset((int, bool, str, type(None)))

encode_simple_items = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


def encode(value: Any, depth: int = 0) -> str:
    """Whatever has no JSON form is described instead, so that the host can say where in the answer it is."""
    if isinstance(value, str):
        return quote(value)
    if value is None:
        return "null"
    if isinstance(value, int):
        return "true" if value is True else "false" if value is False else int.__repr__(value)
    if isinstance(value, float):
        return float.__repr__(value) if math.isfinite(value) else described(value)
    if depth == MAX_DEPTH:
        raise BadAnswerError("its answer contains itself, or is nested too deeply")
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        # It may stand for a record or for a tuple.
        names = ",".join(map(quote, value._fields))
        return f'{{"$names":[{names}],"$items":{encode([*value], depth)}}}'
    if isinstance(value, (list, tuple, bytes, bytearray, array.array)):
        if len(value) > 16 and SIMPLE_TYPES.issuperset(map(type, value)):
            return encode_simple_items([*value])
        return f"[{','.join([encode(item, depth + 1) for item in value])}]"
    fields = value if isinstance(value, dict) else attributes(value)
    if fields is None or not all(isinstance(name, str) for name in fields):
        return described(value)
    return f"{{{','.join([f'{quote(name)}:{encode(item, depth + 1)}' for name, item in fields.items()])}}}"


def attributes(value: object) -> dict[str, Any] | None:
    """The public attributes of an ordinary object, if it has any."""
    if callable(value):
        return None
    names = [*getattr(value, "__dict__", ())]
    names += [name for base in type(value).__mro__ for name in getattr(base, "__slots__", ())]
    return {name: getattr(value, name, None) for name in names if not name.startswith("_")} or None


def described(value: object) -> str:
    return f'{{"$":{quote(reprlib.repr(value))}}}'
