"""Ends a call with a fault. A message is followed by its stack, innermost frame first; the host filters that."""

from typing import NoReturn

from wit_world.imports import loader

from . import importing, output

MAX_MESSAGE_CHARACTERS = 1500
# From each end of the stack. Reading a frame's line number is expensive.
MAX_FRAMES = 16


class BadAnswerError(Exception):
    """The script's answer can't be handed to the host at all."""


def frame(name: str, path: str, line: int, column: int) -> str:
    return f"    at {name} ({path}:{line}:{column})"


def fail(kind: loader.Fault, message: str) -> NoReturn:
    output.flush()
    loader.fail(kind, output.valid_text(message))
    raise AssertionError("the host does not return from fail")


def crash(message: str) -> NoReturn:
    fail(loader.Fault.CRASH, message)


def fail_with(error: BaseException) -> NoReturn:
    if isinstance(error, BadAnswerError):
        fail(loader.Fault.BAD_ANSWER, str(error))
    entries = []
    entry = error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    if len(entries) > 2 * MAX_FRAMES:
        del entries[MAX_FRAMES:-MAX_FRAMES]
    stack = [
        frame(entry.tb_frame.f_code.co_qualname, entry.tb_frame.f_code.co_filename, entry.tb_lineno or 0, 0)
        for entry in reversed(entries)
    ]
    kind = loader.Fault.STACK_OVERFLOW if isinstance(error, RecursionError) else loader.Fault.CRASH
    fail(kind, "\n".join([describe(error)[:MAX_MESSAGE_CHARACTERS], *stack]))


def describe(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, SystemExit):
        return "SystemExit: it called exit(), but a bot must return from every call"
    if isinstance(error, EOFError) and error.args == ("EOF when reading a line",):
        return "EOFError: a bot has no standard input; bout calls its function observe(seen) for each move"
    try:
        text = importing.explain(error) if isinstance(error, ModuleNotFoundError) else str(error)
    except BaseException:
        text = "(its message cannot be shown)"
    return f"{name}: {text}" if text else name
