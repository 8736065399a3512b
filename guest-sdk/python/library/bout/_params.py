"""Parameters: values that can be changed without editing the bot."""

import math
from typing import TypeVar

from . import _host

_Value = TypeVar("_Value", bool, int, float, str)

_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}


def param(key: str, default: _Value) -> _Value:
    """The parameter `key`, converted to the type of `default`. If it is not set, `default`."""
    if not isinstance(default, (int, float, str)):
        raise TypeError(f"the default of the parameter {key!r} is {default!r}; use a bool, an int, a float or a str")
    text = _host.param(key)
    if text is None:
        return default
    if isinstance(default, str):
        return text
    advice = "set it to a finite number"
    try:
        if isinstance(default, bool):
            advice = "set it to true or false"
            return _BOOLEANS[text.strip().lower()]
        if isinstance(default, int):
            advice = "set it to an integer, or make the default a float"
            return int(text)
        if math.isfinite(number := float(text)):
            return number
    except (KeyError, ValueError):
        pass
    raise ValueError(f"the parameter {key!r} is {text!r}, which is not like its default, {default!r}; {advice}")
