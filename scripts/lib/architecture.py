"""Checks the host's crates against docs/architecture.md: what each uses, unused dependencies, and import cycles."""

import graphlib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# The manifest gives the reason for each.
UNUSED_ON_PURPOSE = {("cli", "arbitrary")}
WITHOUT_CYCLES = ["sandbox"]


def documented_uses() -> dict[str, set[str]]:
    """By crate, the crates in the second column of the code map."""
    rows = re.findall(r"^\| `host/(\w+)` \|([^|]*)\|", Path("docs/architecture.md").read_text(), re.MULTILINE)
    return {crate: set(re.findall(r"\w+", uses)) for crate, uses in rows}


def source_of(*paths: Path) -> str:
    files = [file for path in paths for file in ([path] if path.is_file() else sorted(path.rglob("*.rs")))]
    return "\n".join(file.read_text() for file in files)


def dependency_problems(crate: Path, dependencies: list[dict[str, str]], documented: set[str] | None) -> Iterator[str]:
    normal = [dependency["name"] for dependency in dependencies if dependency["kind"] != "dev"]
    for_tests = [dependency["name"] for dependency in dependencies if dependency["kind"] == "dev"]
    own = {name.removeprefix("bout-") for name in normal if name.startswith("bout")}
    if own != documented:
        yield f"{crate} uses {sorted(own)}, but docs/architecture.md says {documented and sorted(documented)}"
    for names, source in [(normal, source_of(crate / "src")), (for_tests, source_of(crate))]:
        for name in names:
            is_used = re.search(rf"\b{name.replace('-', '_')}(::| as )", source)
            if not is_used and (crate.name, name) not in UNUSED_ON_PURPOSE:
                yield f"{crate} does not use {name}; remove it from Cargo.toml"


def first_names(source: str) -> Iterator[str]:
    """The first name of each path that begins with `crate::`."""
    for found in re.finditer(r"\bcrate::(\w+|\{[^;]*\};)", source):
        names = found[1].strip(";")
        names = names[1:-1] if names.startswith("{") else names
        while "{" in names:
            names = re.sub(r"\{[^{}]*\}", "", names)
        yield from (name.split("::")[0].strip() for name in names.split(","))


def cycle_problems(crate: Path) -> Iterator[str]:
    root = (crate / "src/lib.rs").read_text()
    owners = {module: module for module in re.findall(r"mod (\w+);", root)}
    for module, items in re.findall(r"pub use (\w+)::([^;]+);", root):
        owners |= dict.fromkeys(re.findall(r"\w+", items), module)
    imports = {}
    for module in set(owners.values()):
        source = source_of(crate / f"src/{module}.rs", crate / f"src/{module}")
        source = re.sub(r"//.*|#\[cfg\(test\)\]\nmod (?s:.*?)\n}", "", source)
        imports[module] = {owners[name] for name in first_names(source) if name in owners} - {module}
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        yield f"modules of {crate} import each other: {' <- '.join(error.args[1])}"


def main() -> int:
    documented = documented_uses()
    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version=1"]))
    problems: list[str] = []
    for package in metadata["packages"]:
        crate = Path(package["manifest_path"]).parent.relative_to(metadata["workspace_root"])
        if crate.parent.name == "host":
            problems += dependency_problems(crate, package["dependencies"], documented.pop(crate.name, None))
    problems += [f"docs/architecture.md lists host/{crate}, which does not exist" for crate in documented]
    problems += [problem for crate in WITHOUT_CYCLES for problem in cycle_problems(Path("host", crate))]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
