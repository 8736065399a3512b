"""Standard output and standard error, which both go to the bot's log, and standard input, which is empty."""

import io
import sys
from collections.abc import Buffer

from wit_world.imports import host

# The host takes 64 KiB in one line, and a character has up to four bytes.
MAX_LINE_CHARACTERS = 16 * 1024

# The line that is being written.
pending: list[str] = []


def valid_text(text: str) -> str:
    """Replaces lone surrogates, which can't be handed to the host."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def flush() -> None:
    if pending:
        text = "".join(pending).removesuffix("\n")
        pending.clear()
        host.log(valid_text(text[:MAX_LINE_CHARACTERS]))


def write(text: str) -> int:
    if not isinstance(text, str):
        raise TypeError(f"write() argument must be str, not {type(text).__name__}")
    if text:
        pending.append(text)
        if text[-1] == "\n":
            flush()
    return len(text)


class BinaryLog(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Buffer) -> int:
        write(str(data, errors="replace"))
        return memoryview(data).nbytes


class Log(io.TextIOBase):
    encoding = "utf-8"
    buffer = BinaryLog()
    write = staticmethod(write)

    def writable(self) -> bool:
        return True

    def reconfigure(self, **settings: object) -> None:
        """Scripts call this to turn buffering off, and every line is already sent at once."""


def install() -> None:
    sys.stdout = sys.stderr = Log()
    sys.stdin = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    for name in ("stdin", "stdout", "stderr"):
        setattr(sys, f"__{name}__", getattr(sys, name))
