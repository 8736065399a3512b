"""What the wheel holds, and that the module finds its binary wherever it is installed."""

import importlib.metadata
import os
import subprocess
import sys
from pathlib import Path

import bout_engine as bout
from support import FolderTest

PIP = ["-m", "pip", "install", "--quiet", "--no-index", "--disable-pip-version-check", "--root-user-action=ignore"]
BASE_PYTHON = Path(sys.base_prefix, "bin/python")


class InstallTest(FolderTest):
    def install(self, *command: str | Path, **variables: str) -> None:
        subprocess.run([*command, os.environ["BOUT_WHEEL"]], env={**os.environ, **variables}, check=True)

    def assert_finds(self, python: Path, binary: Path, **variables: str) -> None:
        program = "import bout_engine as bout; print(bout.binary(), bout.bots(game='arena')[0]['game'])"
        printed = subprocess.check_output([python, "-c", program], env={"PATH": "", **variables}, text=True)
        self.assertEqual(printed, f"{binary} arena\n")

    def test_the_wheel_has_the_command_and_the_licences(self) -> None:
        distribution = importlib.metadata.distribution("bout-engine")
        self.assertEqual(bout.binary(), Path(sys.prefix, "bin/bout").resolve())
        self.assertEqual(subprocess.check_output([bout.binary(), "-V"], text=True).split()[1], distribution.version)
        files = {file.name for file in distribution.files or [] if Path(str(file.locate())).exists()}
        self.assertLessEqual({"py.typed", "LICENSE", "crates.txt", "cpython.txt", "quickjs.txt", "go.txt"}, files)
        self.assertEqual([needed for needed in distribution.requires or [] if "extra ==" not in needed], [])
        self.assertNotIn("-any.whl", os.environ["BOUT_WHEEL"])

    def test_target(self) -> None:
        self.install(BASE_PYTHON, *PIP, "--target", self.folder)
        self.assert_finds(BASE_PYTHON, self.folder / "bin/bout", PYTHONPATH=str(self.folder))

    def test_user(self) -> None:
        self.install(BASE_PYTHON, *PIP, "--user", "--no-warn-script-location", PYTHONUSERBASE=str(self.folder))
        self.assert_finds(BASE_PYTHON, self.folder / "bin/bout", PYTHONUSERBASE=str(self.folder))

    def test_uv(self) -> None:
        uv = [sys.executable, "-m", "uv", "--quiet", "--offline", "--no-cache"]
        subprocess.run([*uv, "venv", "--python", BASE_PYTHON, self.folder], check=True)
        self.install(*uv, "pip", "install", "--python", self.folder / "bin/python")
        self.assert_finds(self.folder / "bin/python", self.folder / "bin/bout")

    def test_bout_bin_overrides_it(self) -> None:
        (other := self.folder / "other").symlink_to(bout.binary())
        self.assert_finds(Path(sys.executable), other, BOUT_BIN=str(other))
