"""Adds the bout binary to the wheel, and tags the wheel for the platforms that can run it."""

import platform
import re
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def platform_tag(binary: Path) -> str:
    if platform.libc_ver()[0] == "glibc":
        # The binary names each version of the C library that it needs, and the newest one decides.
        needed = [int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)", binary.read_bytes())]
        # pip knows no older tag on most processors.
        return f"manylinux_2_{max([17, *needed])}_{platform.machine()}"
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


class BinaryHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        binary = next(Path(self.root).glob("bin/bout*"), None)
        if binary is None:
            raise FileNotFoundError("there is no bout binary to put in the wheel; build the wheel with scripts/wheel")
        release = subprocess.check_output([binary, "--version"], text=True).split()[1]
        if release != self.metadata.version:
            raise ValueError(
                f"the binary is bout {release}, but Cargo.toml has {self.metadata.version}; build it again"
            )
        build_data["shared_scripts"] = {str(binary): binary.name}
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_tag(binary)}"
