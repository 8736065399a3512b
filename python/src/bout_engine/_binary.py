"""Finds the bout binary that was installed with this package."""

import functools
import importlib.metadata
import os
import shutil
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from .errors import HostError

_FILE_NAME = "bout.exe" if os.name == "nt" else "bout"


def binary() -> Path:
    """The bout that this package runs: the one that `BOUT_BIN` names, or else the one from its own wheel."""
    chosen = os.environ.get("BOUT_BIN")
    if not chosen:
        return _installed()
    found = shutil.which(chosen)
    if found is None:
        raise HostError(f"BOUT_BIN is {chosen!r}, which is not a program; correct it, or unset it to use the wheel's")
    return Path(found).absolute()


@functools.cache
def _installed() -> Path:
    # PATH is not searched, since other projects have a command of this name too.
    for path in _places():
        if path.is_file():
            return path.resolve()
    raise HostError("the bout binary is not where it was installed; install bout-engine again, or set BOUT_BIN")


def _places() -> Iterator[Path]:
    packages = Path(__file__).parent.parent
    # `pip install --target` moves the scripts here after it has recorded their paths.
    yield packages / "bin" / _FILE_NAME
    yield packages / "Scripts" / _FILE_NAME
    for distribution in importlib.metadata.distributions(name="bout-engine", path=[str(packages)]):
        yield from (Path(file.locate()) for file in distribution.files or [] if file.name == _FILE_NAME)
    # A system's package manager may have removed the record.
    yield Path(sysconfig.get_path("scripts")) / _FILE_NAME
