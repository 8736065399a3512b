"""Parameters, drawing and replays in the Rust SDK."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from typing import Any

import probe_cases


class Rust(probe_cases.ProbeCases):
    language = "rust"

    def copy_sources(self, game: str) -> None:
        shutil.copy(probe_cases.PROBES / "rust/probe.rs", self.scratch / "mine/src")
        shutil.copy(probe_cases.PROBES / f"rust/{game}.rs", self.scratch / "mine/src/lib.rs")

    def replay(self) -> subprocess.CompletedProcess[str]:
        line = ["cargo", "test", "--quiet", "--offline", "--lib", "--", "--show-output"]
        env = {**os.environ, "CARGO_TARGET_DIR": str(self.scratch / "target")}
        return subprocess.run(line, capture_output=True, text=True, cwd=self.scratch / "mine", env=env)

    def replayed_answers(self, stdout: str) -> dict[int, Any]:
        lines = [line.split() for line in stdout.splitlines() if line.startswith("answer ")]
        return {int(step): answer for _, step, answer in lines}

    def expected_answer(self, step: Mapping[str, Any]) -> str:
        command = step.get("answered", step["command"])
        if self.game == "baseball":
            return str(command)
        if self.game == "arena":
            return str(command["tag"].title() + (f"({command['val'].title()})" if command.get("val") else ""))
        # A custom game's bot logs a digest of each answer, since Rust has no JSON of its own.
        return next(str(line).removeprefix("digest ") for line in step["log"].split("\n") if line.startswith("digest "))
