"""Starts bout, and turns its stderr and its exit status into warnings and exceptions."""

import json
import os
import re
import subprocess
import sys
import warnings
from collections.abc import Mapping, Sequence
from typing import IO, Any

from ._binary import binary
from ._flags import flags_of, text_of
from .errors import BoutError, BoutWarning, HostError, InputError, MismatchError

_ANSWER_IS_NO = 1
_ERROR_OF_STATUS: dict[int, type[BoutError]] = {_ANSWER_IS_NO: MismatchError, 2: InputError, 3: HostError}
_WARNING = re.compile(r"^warning: (.*(?:\n[ \t].*)*)\n?", re.MULTILINE)


def start(
    arguments: Sequence[str], *, stdin: int, stderr: int | IO[bytes], new_session: bool = False
) -> "subprocess.Popen[bytes]":
    """Its pipes have no buffers."""
    program = binary()
    try:
        return subprocess.Popen(
            [program, *arguments],
            bufsize=0,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env={**os.environ, "NO_COLOR": "1"},
            start_new_session=new_session,
        )
    except OSError as error:
        raise HostError(f"{program} could not be started: {error}") from error


def run(command: str, positionals: Sequence[object], keywords: Mapping[str, object]) -> Any:
    """Runs a command to its end, and returns the JSON that it printed."""
    arguments = [command, "--json", *flags_of(keywords), "--", *map(text_of, positionals)]
    # bout stays in this process group, so that Ctrl-C also reaches a compiler that it started.
    with start(arguments, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            stdout, stderr = process.communicate()
        finally:
            # A league's folder is whole after a kill at any moment.
            process.kill()
            process.wait()
    message = take_warnings(stderr)
    if process.returncode in (0, _ANSWER_IS_NO) and stdout:
        return json.loads(stdout)
    raise failure(command, process.returncode, message)


def take_warnings(stderr: bytes) -> str:
    """Issues the warnings in bout's stderr, and returns the rest."""
    text = stderr.decode(errors="replace")
    for message in _WARNING.findall(text):
        warnings.warn(message, BoutWarning, stacklevel=_level_of_caller())
    return _WARNING.sub("", text).strip().removeprefix("error: ")


def failure(command: str, status: int, message: str) -> BoutError:
    """The exception for a process that ended without an answer."""
    if status in _ERROR_OF_STATUS and message:
        return _ERROR_OF_STATUS[status](message)
    cause = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
    return HostError(f"bout {command} {cause} before it answered; start it again\n{message}".strip())


def _level_of_caller() -> int:
    """The `stacklevel` of the first frame outside this package, so that a warning names the user's line."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("bout_engine."):
        level, frame = level + 1, frame.f_back
    return level
