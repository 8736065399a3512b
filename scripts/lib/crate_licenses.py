"""Prints the terms of every crate that is linked into bout, each distinct text once. Fails if a crate has none.

Its arguments are the platform, and a folder of standard texts, named as in SPDX, for the crates that name a licence
and ship no file.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

TERMS = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
SOURCE_CODE = {".rs", ".py", ".c", ".h"}
RULE = "=" * 100


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], text=True)


def linked_crates(platform: str) -> list[dict[str, Any]]:
    tree = cargo("tree", "--package=bout-cli", "--edges=normal,no-proc-macro", "--prefix=none", f"--target={platform}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={platform}"))["packages"]
    return [crate for crate in crates if crate["source"] and (crate["name"], f"v{crate['version']}") in linked]


def terms_of(crate: dict[str, Any], standard: Path) -> list[str]:
    files = sorted(Path(crate["manifest_path"]).parent.rglob("*"))
    files = [file for file in files if TERMS.match(file.name) and file.suffix not in SOURCE_CODE and file.is_file()]
    if not files:
        names = re.split(r" (?:AND|OR|WITH) |/", crate["license"] or "none")
        files = [standard / f"{name.strip('() ')}.txt" for name in names]
    if not all(file.is_file() for file in files):
        sys.exit(f"{crate['name']} ships no licence, and {standard} has no text for {crate['license']}")
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in files]


def main() -> None:
    users: dict[str, list[str]] = defaultdict(list)
    print("The crates in bout, unchanged. Each one's source is published under its name and version.\n")
    for crate in linked_crates(sys.argv[1]):
        name = f"{crate['name']} {crate['version']}"
        print("; ".join(filter(None, [name, crate["license"], ", ".join(crate["authors"]), crate["repository"]])))
        for text in dict.fromkeys(terms_of(crate, Path(sys.argv[2]))):
            users[text].append(name)
    for text, names in users.items():
        print(f"\n{RULE}\n{', '.join(names)}\n{RULE}\n\n{text}")


if __name__ == "__main__":
    main()
