"""One `bout env` process: lines to it and from it, and its end."""

import contextlib
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from typing import IO, Any, cast

from .._process import failure, start, take_warnings
from ..errors import BoutError, HostError, InputError

_PROTOCOL = 1
_SECONDS_TO_END = 10
_open_clients: "weakref.WeakSet[Client]" = weakref.WeakSet()


class Client:
    """The process ends with `close`, with this object, and with Python, since its stdin closes then."""

    def __init__(self, flags: Sequence[str]) -> None:
        # A pipe that nobody reads could fill up and stop bout.
        self._stderr = tempfile.TemporaryFile("a+b", buffering=0)
        try:
            # In a session of its own, it outlives a Ctrl-C that a notebook or a prompt also outlives.
            self._process = start(
                ["env", "--timeout=0", *flags], stdin=subprocess.PIPE, stderr=self._stderr, new_session=True
            )
        except BaseException:
            self._stderr.close()
            raise
        self._finalizer = weakref.finalize(self, _end, self._process, self._stderr)
        self._requests = cast(io.FileIO, self._process.stdin)
        self._answers = io.BufferedReader(cast(io.FileIO, self._process.stdout), 1 << 16)
        self._why_closed = "the environment is closed"
        _open_clients.add(self)
        try:
            self.greeting: dict[str, Any] = self._exchange(b"")
            self._take_warnings()
            if (protocol := self.greeting["protocol"]) != _PROTOCOL:
                raise HostError(f"bout speaks protocol {protocol}, and this package {_PROTOCOL}; unset BOUT_BIN")
        except BaseException:
            self._finalizer()
            raise

    def request(self, line: str) -> list[dict[str, Any]]:
        """Sends one request, and returns the `matches` of its answer."""
        if not self._finalizer.alive:
            raise BoutError(f"{self._why_closed}; make a new one")
        answer = self._exchange(line.encode() + b"\n")
        if "error" in answer:
            raise InputError(answer["error"])
        return cast(list[dict[str, Any]], answer["matches"])

    def close(self) -> None:
        try:
            if self._finalizer.alive:
                # bout warns about unread parameters when its input ends.
                self._requests.close()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(_SECONDS_TO_END)
                self._take_warnings()
        finally:
            self._finalizer()

    def _exchange(self, request: bytes) -> Any:
        try:
            unsent = memoryview(request)
            # If bout has died, the missing answer reports it. Windows does not call this a BrokenPipeError.
            with contextlib.suppress(BrokenPipeError if os.name == "posix" else OSError):
                while unsent:
                    unsent = unsent[self._requests.write(unsent) :]
            answer = self._answers.readline()
            if not answer.endswith(b"\n"):
                raise failure("env", self._process.wait(), self._take_warnings())
        except BaseException as error:
            # The next line from bout could be the answer to this request, so no other can follow it.
            self._why_closed = f"the environment was closed by {error!r}"
            self._finalizer()
            raise
        return json.loads(answer)

    def _take_warnings(self) -> str:
        self._stderr.seek(0)
        written = self._stderr.read()
        self._stderr.seek(0)
        self._stderr.truncate()
        return take_warnings(written)

    def _leave_to_parent(self) -> None:
        """After a fork. The child must neither end the process nor keep its stdin open."""
        if self._finalizer.detach():
            self._why_closed = "the environment belongs to the process that made it, and this is a fork"
            # It is not this process's child, so poll() marks it as ended.
            self._process.poll()
            _close_files(self._process, self._stderr)


def _end(process: "subprocess.Popen[bytes]", stderr: IO[bytes]) -> None:
    if process.poll() is None:
        if sys.platform == "win32":
            process.kill()
        else:
            # The group includes a compiler that is still building a foe.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    _close_files(process, stderr)


def _close_files(process: "subprocess.Popen[bytes]", stderr: IO[bytes]) -> None:
    for file in filter(None, (process.stdin, process.stdout, stderr)):
        file.close()


def _leave_all_to_parent() -> None:
    for client in _open_clients:
        client._leave_to_parent()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_all_to_parent)
