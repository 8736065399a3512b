"""The games that the tests play, and a test case with a folder of its own."""

import tempfile
import unittest
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent.parent
NIM = REPOSITORY / "host/cli/tests/games/nim"
GUESS = REPOSITORY / "host/cli/tests/games/guess"
UNRULY = REPOSITORY / "host/cli/tests/games/unruly"
WIDE = REPOSITORY / "host/cli/tests/bots/custom/wide"
KUHN = REPOSITORY / "examples/games/kuhn-poker"
CYCLES = REPOSITORY / "examples/games/light-cycles"
FIXED = REPOSITORY / "tests/package/fixed"


class FolderTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text)
        return path
