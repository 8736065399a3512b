"""Parameters, drawing and replays in the AssemblyScript SDK."""

import json
import shutil
import subprocess
from collections.abc import Mapping
from typing import Any

import probe_cases


class AssemblyScript(probe_cases.ProbeCases):
    language = "assemblyscript"

    def copy_sources(self, game: str) -> None:
        shutil.copy(probe_cases.PROBES / "assemblyscript/probe.ts", self.scratch / "mine")
        shutil.copy(probe_cases.PROBES / f"assemblyscript/{game}.ts", self.scratch / "mine/bot.ts")

    def replay(self) -> subprocess.CompletedProcess[str]:
        line = ["node", "bout-sdk/replay.mjs", "match.calls"]
        return subprocess.run(line, capture_output=True, text=True, cwd=self.scratch / "mine")

    def replayed_answers(self, stdout: str) -> dict[int, Any]:
        return {answer["step"]: answer["command"] for answer in map(json.loads, stdout.splitlines())}

    def expected_answer(self, step: Mapping[str, Any]) -> Any:
        return step.get("answered", step["command"])
