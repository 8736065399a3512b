"""Adds the bout binary to the wheel, and tags the wheel for the platforms that can run it."""

import os
import re
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The workflow builds for macOS 11 or later.
TAGS = {
    "aarch64-apple-darwin": "macosx_11_0_arm64",
    "x86_64-apple-darwin": "macosx_11_0_x86_64",
    "x86_64-pc-windows-gnu": "win_amd64",
    "x86_64-pc-windows-msvc": "win_amd64",
}


def platform_tag(binary: Path, target: str) -> str:
    if target.endswith("-linux-gnu"):
        # The binary names each version of the C library that it needs, and the newest one decides.
        needed = [int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)", binary.read_bytes())]
        # pip knows no older tag on most processors.
        return f"manylinux_2_{max([17, *needed])}_{target.split('-')[0]}"
    if target not in TAGS:
        raise ValueError(f"there is no wheel tag for {target}; add one to python/hatch_build.py")
    return TAGS[target]


class BinaryHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        binary = next(Path(self.root).glob("bin/bout*"), None)
        if binary is None:
            raise FileNotFoundError("there is no bout binary to put in the wheel; build the wheel with scripts/wheel")
        build_data["shared_scripts"] = {str(binary): binary.name}
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_tag(binary, os.environ['BOUT_TARGET'])}"
