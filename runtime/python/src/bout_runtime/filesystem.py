"""The script's own files, as a read-only file system whose root is also the working folder."""

import builtins
import errno
import functools
import io
import os
import stat
import tokenize
from typing import IO, Any

from wit_world.imports import files, loader

type AnyPath = str | bytes | os.PathLike[str] | os.PathLike[bytes]

paths = functools.cache(files.paths)


def normalise(path: AnyPath) -> str:
    """The path as the host knows it: relative to the root, which is the empty string."""
    return os.path.normpath("/" + os.fsdecode(path)).lstrip("/")


def read(path: str) -> bytes | None:
    return loader.source().encode() if path == paths()[0] else files.read(path)


def is_folder(path: str) -> bool:
    return not path or any(file.startswith(path + "/") for file in paths())


def not_found(path: AnyPath) -> OSError:
    reason = "No such file (a bot sees only the files of its own folder that its source names)"
    return FileNotFoundError(errno.ENOENT, reason, os.fspath(path))


def open_file(
    file: AnyPath | int,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: object = None,
) -> IO[Any]:
    if isinstance(file, int):
        raise OSError(errno.EBADF, "A bot has no file descriptors; use print() to write to its log")
    if set(mode) & set("wax+"):
        raise PermissionError(
            errno.EACCES, "A bot cannot write files; use print() to write to its log", os.fspath(file)
        )
    contents = read(normalise(file))
    if contents is None:
        raise not_found(file)
    stream = io.BytesIO(contents)
    stream.name = os.fspath(file)
    if "b" in mode:
        return stream
    # The default drops a byte order mark, so that a file reads the same however it was saved.
    return io.TextIOWrapper(stream, "utf-8-sig" if encoding in (None, "locale") else encoding, errors, newline)


def status(path: AnyPath, **options: object) -> os.stat_result:
    contents = read(normalise(path))
    if contents is None and not is_folder(normalise(path)):
        raise not_found(path)
    mode = stat.S_IFDIR | 0o555 if contents is None else stat.S_IFREG | 0o444
    return os.stat_result((mode, 0, 0, 1, 0, 0, len(contents or b""), 0, 0, 0))


def list_folder(path: AnyPath = ".") -> list[str]:
    if not is_folder(normalise(path)):
        raise not_found(path)
    prefix = (normalise(path) + "/").lstrip("/")
    return sorted({file.removeprefix(prefix).partition("/")[0] for file in paths() if file.startswith(prefix)})


def install() -> None:
    replacements = [
        (builtins, "open", open_file),
        (io, "open", open_file),
        (tokenize, "_builtin_open", open_file),
        (os, "stat", status),
        (os, "lstat", status),
        (os, "listdir", list_folder),
    ]
    for module, name, replacement in replacements:
        setattr(module, name, replacement)
