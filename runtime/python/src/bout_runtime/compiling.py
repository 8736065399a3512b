"""Compiles a script before it is admitted, and refuses one that could never start."""

import ast
import marshal
import sys
from collections.abc import Iterator

from . import faults, filesystem, importing, library


def compile_all() -> list[tuple[str, bytes]]:
    """The bytecode of the main file, and of every file that an import statement leads to."""
    main = filesystem.paths()[0]
    compiled: dict[str, bytes] = {}
    # Each file, and whether it is certain to be imported when the script starts.
    waiting = [(main, True)]
    while waiting:
        path, is_certain = waiting.pop()
        if path in compiled:
            continue
        source = filesystem.read(path) or b""
        try:
            tree = ast.parse(source, path)
            compiled[path] = marshal.dumps(compile(tree, path, "exec", dont_inherit=True))
        except SyntaxError as error:
            place = faults.frame("<module>", path, error.lineno or 1, error.offset or 1)
            faults.crash(f"{type(error).__name__}: {error.msg}\n{place}")
        # A script that changes where modules are looked for can only be judged by running it.
        is_certain &= b"sys.path" not in source
        for statement in statements(tree):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                runs_at_start = is_certain and statement in tree.body
                waiting += [(file, runs_at_start) for file in imported_files(statement, path, runs_at_start)]
    return list(compiled.items())


def statements(node: ast.AST) -> Iterator[ast.AST]:
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for statement in getattr(node, field, ()):
            yield statement
            yield from statements(statement)


def imported_files(statement: ast.Import | ast.ImportFrom, importer: str, must_exist: bool) -> Iterator[str]:
    if isinstance(statement, ast.Import):
        modules, members, start = [alias.name for alias in statement.names], [], ""
    else:
        modules, members = [statement.module or ""], [alias.name for alias in statement.names]
        start = importer + "/.." * statement.level if statement.level else ""
    for module in modules:
        if not start and is_in_library(module.partition(".")[0]):
            continue
        folders = [start]
        for part in filter(None, module.split(".")):
            file, folder = importing.locate(part, folders)
            if file:
                yield file
            elif folder is None and must_exist:
                place = faults.frame("<module>", importer, statement.lineno, statement.col_offset + 1)
                faults.crash(f"ModuleNotFoundError: {library.missing(module)}\n{place}")
            folders = [] if folder is None else [folder]
        yield from filter(None, (importing.locate(member, folders)[0] for member in members))


def is_in_library(name: str) -> bool:
    return name in sys.modules or name in sys.builtin_module_names
