"""Imports the script's own files, and explains an import that finds nothing."""

import marshal
import sys
from collections.abc import Sequence
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec
from types import CodeType, ModuleType

from wit_world.imports import files

from . import filesystem, library


def code_of(path: str) -> CodeType:
    compiled = files.code(path)
    # A file that is only imported under a computed name was not compiled in advance.
    code: CodeType = marshal.loads(compiled) if compiled else compile_source(path)
    return code


def compile_source(path: str) -> CodeType:
    return compile(filesystem.read(path) or b"", path, "exec", dont_inherit=True)


def locate(name: str, folders: Sequence[str]) -> tuple[str | None, str | None]:
    """The file of a module, and its folder if it is a package. A folder with no `__init__.py` is a package too."""
    for folder in folders:
        base = filesystem.normalise(f"{folder}/{name.rpartition('.')[2]}")
        if f"{base}/__init__.py" in filesystem.paths():
            return f"{base}/__init__.py", base
        if f"{base}.py" in filesystem.paths():
            return f"{base}.py", None
        if filesystem.is_folder(base):
            return None, base
    return None, None


class OwnFiles:
    """The finder and the loader of the script's modules."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        file, folder = locate(name, sys.path if path is None else path)
        if file is None and folder is None:
            return None
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        spec.has_location = file is not None
        spec.submodule_search_locations = None if folder is None else [folder]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if path := getattr(module, "__file__", None):
            exec(code_of(path), module.__dict__)


def explain(error: ModuleNotFoundError) -> str:
    """Python's own message does not say what exists."""
    return library.missing(error.name) if error.name else str(error)


def install() -> None:
    """Runs when a script starts, because building the runtime imports from the real disk until its very end."""
    sys.meta_path = [BuiltinImporter, FrozenImporter, OwnFiles()]
    sys.path = [""]
    del sys.modules["app"]
    # As in any Python, the script's own modules hide those of the library that have the same names.
    for path in filesystem.paths()[1:]:
        name = path.removesuffix("/__init__.py").removesuffix(".py")
        if name != path and name != "bout" and name not in sys.builtin_module_names:
            sys.modules.pop(name, None)
