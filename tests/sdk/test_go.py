"""Parameters, drawing and the replay of calls in the SDK for Go."""

import json
import os
import shutil
import subprocess
from typing import Any

from probes import BAD_PARAMS, BOTS, PARAMS, REPORT, SHAPES, ProbeTest
from support import DRAWING_PREFIX, written

GO_ENV = {"CGO_ENABLED": "0", "GOENV": "off", "GOFLAGS": "-trimpath", "GOTOOLCHAIN": "local", "GOWORK": "off"}
TEST_FILE = """package main

import (
	"fmt"
	"testing"

	"bout"
	"bout/draw"
	game "bout/PACKAGE"
)

func TestReplay(t *testing.T) {
	draw.OnShape = func(json string) { fmt.Println("shape", bout.ReplayStep, json) }
	answers, err := game.ReplayCalls("match.calls")
	if err != nil {
		t.Fatal(err)
	}
	for step, answer := range answers {
		fmt.Println("step", step, ANSWER)
	}
}
"""


def after(word: str, output: str) -> list[tuple[int, str]]:
    """The step and the rest of each line that begins with this word."""
    lines = (line.split(" ", 2) for line in output.split("\n") if line.startswith(f"{word} "))
    return [(int(step), rest) for _, step, rest in lines]


def spelled(command: Any) -> str:
    """As the arena's Command.String does."""
    return str(command["tag"]) + (f":{command['val'][0].upper()}" if command["val"] else "")


class GoTest(ProbeTest):
    def install(self, game: str) -> None:
        self.new_bot("go", game)
        shutil.copy(BOTS / f"go/{game}.go", self.scratch / "mine/bot.go")
        shutil.copy(BOTS / "go/probe.go", self.scratch / "mine")

    def compile(self, package: str, answer: str = "answer") -> None:
        self.write("mine/replay_test.go", TEST_FILE.replace("PACKAGE", package).replace("ANSWER", answer))
        self.run_tool("go", "test", "-c", "-o", self.scratch / "debug", folder="mine", env=GO_ENV)

    def replay(self) -> str:
        # The bots read a parameter in a package-level variable.
        return self.run_tool(self.scratch / "debug", folder="mine", env={"BOUT_CALLS": "match.calls"})

    def refusal(self, **env: str) -> str:
        program, folder = self.scratch / "debug", self.scratch / "mine"
        ran = subprocess.run(program, capture_output=True, encoding="utf-8", cwd=folder, env={**os.environ, **env})
        self.assertNotEqual(ran.returncode, 0)
        return ran.stdout + ran.stderr

    def test_arena(self) -> None:
        self.install("arena")
        self.check_bad_params(BAD_PARAMS)
        self.check_long_param()
        self.check_first_step(self.play(**PARAMS))
        steps = self.rerun()
        self.put_space_around_params()
        self.compile("arena")
        output = self.replay()
        spelled_steps = [{**step, "command": spelled(step["command"])} for step in steps]
        self.check_answers(dict(after("step", output)), spelled_steps)
        self.assertEqual([(step, json.loads(it)) for step, it in after("shape", output)], [(0, it) for it in SHAPES])
        self.assertEqual(output.count(REPORT), 2)
        self.assertIn(f"\nfuel {steps[1]['allowance']}\n", output)
        refusal = self.refusal()
        self.assertIn('the parameter "name" before the test began; run the test with BOUT_CALLS=', refusal)
        self.assertNotIn(DRAWING_PREFIX, refusal)

        shutil.copy(self.scratch / "mine/match.calls", self.scratch / "mine/whole.calls")
        for error in self.damage_calls():
            self.assertIn(error, self.refusal(BOUT_CALLS="whole.calls"))

    def test_baseball_with_a_restart(self) -> None:
        self.install("baseball")
        self.assertEqual(written(self.play(**PARAMS)), [REPORT])
        steps = self.rerun()
        self.assertEqual([step["fault"]["kind"] for step in steps if step["fault"]], ["out-of-fuel"])
        self.compile("baseball")
        output = self.replay()
        self.check_answers({step: int(code) for step, code in after("step", output)}, steps)
        self.assertEqual(output.count(REPORT), 2)

    def test_a_custom_game(self) -> None:
        self.install("wide")
        self.check_bad_params(BAD_PARAMS[:1])
        self.check_long_param()
        self.check_first_step(self.play(**PARAMS))
        steps = self.rerun()
        self.check_echo(steps)
        self.compile("game", answer="new(mixer).below(1<<30, answer)")
        checksums = [{**step, "command": step["log"].split("answer ")[1].split()[0]} for step in steps]
        self.check_answers(dict(after("step", self.replay())), checksums)
        self.write("mine/match.calls", (self.scratch / "mine/match.calls").read_text().replace('"s16"', '"s32"'))
        self.assertIn("its types are not those of this bot's game.wit", self.refusal(BOUT_CALLS="match.calls"))

    def test_a_bot_without_parameters_does_not_import_them(self) -> None:
        self.new_bot("go", "baseball")
        self.bout("build", "mine")
        self.assertNotIn(b"bout:games/host@1.0.0\x05param", (self.scratch / "mine/.bout/bot.wasm").read_bytes())
