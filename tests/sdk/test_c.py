"""Parameters, drawing and the replay of calls in the SDK for C and C++."""

import json
import shutil
import subprocess
from typing import Any

from probes import BAD_PARAMS, BOTS, PARAMS, REPORT, ProbeTest
from support import DRAWING_PREFIX, written

WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Werror"]


class CTest(ProbeTest):
    def install(self, language: str, game: str) -> None:
        self.new_bot(language, game)
        self.source = f"bot.{language}"
        shutil.copy(BOTS / f"c/{game}.{language}", self.scratch / "mine" / self.source)
        shutil.copy(BOTS / "c/probe.h", self.scratch / "mine")

    def compile(self, game: str, *flags: str) -> None:
        files = [f"bout-sdk/replay/{game}.c", self.source]
        self.run_tool("cc", "-g", *WARNINGS, "-Ibout-sdk", *files, *flags, "-o", "debug", folder="mine")

    def replay(self, *args: str) -> subprocess.CompletedProcess[str]:
        line = ["./debug", "match.calls", *args]
        return subprocess.run(line, capture_output=True, encoding="utf-8", cwd=self.scratch / "mine")

    def answers(self, *args: str) -> dict[int, Any]:
        ran = self.replay(*args)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        lines = (line.removeprefix("step ").split(": ", 1) for line in ran.stdout.splitlines())
        return {int(step): json.loads(answer) for step, answer in lines}

    def test_arena(self) -> None:
        self.install("c", "arena")
        self.check_bad_params(BAD_PARAMS)
        self.check_long_param()
        self.check_first_step(self.play(**PARAMS))
        steps = self.rerun()
        self.put_space_around_params()
        # Before C23, true and false are ints.
        self.compile("arena", "-std=gnu17")
        self.check_answers(self.answers(), steps)
        self.assertEqual(self.replay().stderr.splitlines(), [REPORT, REPORT, "0", f"fuel {steps[1]['allowance']}"])
        for error in self.damage_calls():
            ran = self.replay()
            self.assertEqual(ran.returncode, 2)
            self.assertIn(error, ran.stderr)

    def test_baseball_in_cpp_with_a_restart(self) -> None:
        self.install("cpp", "baseball")
        self.check_bad_params(BAD_PARAMS[:2])
        self.assertEqual(written(self.play(**PARAMS)), [f"[{PARAMS['name']}]", REPORT])
        steps = self.rerun()
        first, restart = (index for index, step in enumerate(steps) if step.get("setup"))
        self.assertEqual((first, steps[restart - 1]["fault"]["kind"]), (0, "out-of-fuel"))
        self.compile("baseball", "-lstdc++")
        self.check_answers(self.answers(), steps)
        self.check_answers(self.answers(str(steps[-1]["step"])), steps[restart:])

    def test_a_custom_game(self) -> None:
        self.install("c", "wide")
        self.check_bad_params(BAD_PARAMS[:1])
        self.check_long_param()
        self.check_first_step(self.play(**PARAMS))
        steps = self.rerun()
        self.check_echo(steps)
        self.compile("game")
        self.check_answers(self.answers(), steps)
        self.assertNotIn(DRAWING_PREFIX, self.replay().stderr)
        self.write("mine/match.calls", (self.scratch / "mine/match.calls").read_text().replace('"s16"', '"s32"'))
        self.assertIn("its types are not those of this bot's game.wit", self.replay().stderr)

    def test_a_bot_without_parameters_does_not_import_them(self) -> None:
        self.new_bot("c", "baseball")
        self.bout("build", "mine")
        self.assertNotIn(b"\x05param", (self.scratch / "mine/.bout/bot.wasm").read_bytes())

    def test_a_native_test_sets_parameters(self) -> None:
        self.new_bot("c", "arena")
        show = 'printf("%s ", bout_param("name", "nobody"));'
        body = f'bout_set_param("name", "a"); {show} bout_set_param("name", "b"); {show} bout_set_param("name", NULL);'
        self.write("mine/test.c", f'#include <stdio.h>\n#include "bout.h"\nint main(void) {{ {body} {show} }}')
        self.run_tool("cc", "-Ibout-sdk", "test.c", "bout-sdk/src/runtime.c", "-o", "test", folder="mine")
        self.assertEqual(self.run_tool("./test", folder="mine"), "a b nobody ")
