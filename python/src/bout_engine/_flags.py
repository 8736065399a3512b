"""Turns Python values into bout's command line."""

import json
import os
from collections.abc import Iterable, Mapping

from .errors import InputError

# A keyword that takes several values has the plural of its flag's name.
_FLAG_OF_KEYWORD = {
    "bots": "bot",
    "foes": "foe",
    "from_": "from",
    "languages": "language",
    "limits": "limit",
    "params": "param",
    "salts": "salt",
}


def text_of(value: object) -> str:
    """One value, as bout reads it."""
    if isinstance(value, os.PathLike):
        path = os.fsdecode(value)
        # Path("./rusher") drops its dot, and bout would then take it for the house bot.
        return path if os.path.dirname(path) else os.path.join(os.curdir, path)
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        value = value.tolist()
    if isinstance(value, str):
        return value
    try:
        return json.dumps(value)
    except TypeError:
        raise InputError(f"{value!r} can't be passed to bout; give a string, a path, a number or a bool") from None


def several(values: object) -> list[object]:
    """The items of a collection, or else the one value."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str | bytes) else [values]


def joined(values: object) -> str:
    """For a flag that takes `A,B,…`."""
    return ",".join(map(text_of, several(values)))


def flags_of(keywords: Mapping[str, object]) -> list[str]:
    """Each flag is one word with its value, so that a value that begins with `-` stays a value."""
    flags = []
    for keyword, value in keywords.items():
        flag = "--" + _FLAG_OF_KEYWORD.get(keyword, keyword).replace("_", "-")
        if value is True:
            flags.append(flag)
        elif isinstance(value, Mapping):
            flags += [f"{flag}={key}={text_of(item)}" for key, item in value.items()]
        elif value is not None and value is not False:
            flags += [f"{flag}={text_of(item)}" for item in several(value)]
    return flags
