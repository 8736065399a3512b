"""The tests that Rust and AssemblyScript share. Each language has the same four bots in probes/."""

import abc
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from support import SdkTest, shapes, written

PROBES = Path(__file__).parent / "probes"
DEFAULTS = "false 3 7 -1 0.5 0.25 [plain]"
# The name is longer than the arena's walls can be.
NAME = "grüß " + "x" * 5000
PARAMS = {"flag": "TRue", "count": "+4", "byte": 255, "large": -(2**63), "ratio": "-15e-1", "single": ".75"}
GIVEN = f"true 4 255 {-(2**63)} -1.5 0.75"
BAD_VALUES = [
    ("flag", "yes", "true or false"),
    ("count", "1.5", "an integer from -2147483648 to 2147483647"),
    ("count", "", "an integer"),
    ("byte", "256", "an integer from 0 to 255"),
    ("byte", "-1", "an integer from 0 to 255"),
    ("large", str(2**63), "an integer"),
    ("large", str(2**64 + 1), "an integer"),
    ("ratio", "1.5x", "a finite number"),
    ("ratio", "1e", "a finite number"),
    ("ratio", ".", "a finite number"),
    ("ratio", "NaN", "a finite number"),
    ("single", "1e39", "a finite number"),
]
OUTLINED = {"fill": "good", "stroke": "text", "stroke_width": 0.25, "opacity": 1}
SHAPES = [
    {"shape": "circle", "x": 1, "y": 2, "r": 0.5, "fill": "bad"},
    {"shape": "rect", "x": -1, "y": 2, "width": 3.5, "height": 1e300, **OUTLINED},
    {"shape": "line", "points": [[0, 0], [1, 2]], "stroke": "accent"},
    {"shape": "polygon", "points": [[0, 0], [1.5, 0], [0, 1]]},
    {"shape": "text", "x": 1, "y": 2, "text": 'a "b" \\ \n\t\0\x85\u2028 é🎲', "size": 0.5, "align": "end"},
]


class ProbeCases(SdkTest, abc.ABC):
    language: str

    @abc.abstractmethod
    def copy_sources(self, game: str) -> None:
        """Puts the game's bot into the folder `mine`."""

    @abc.abstractmethod
    def replay(self) -> subprocess.CompletedProcess[str]:
        """Runs the bot on mine/match.calls outside the sandbox."""

    @abc.abstractmethod
    def replayed_answers(self, stdout: str) -> dict[int, Any]:
        """The answers that `replay` printed, by step."""

    @abc.abstractmethod
    def expected_answer(self, step: Mapping[str, Any]) -> Any:
        """The answer in a step of `bout rerun --json`, in the form that `replayed_answers` gives."""

    def new_probe(self, game: str) -> None:
        self.new_bot(self.language, str(PROBES / game) if game == "slots" else game)
        self.foe = "mine" if game == "slots" else self.foe
        self.copy_sources(game)

    def check_params_and_shapes(self, **params: object) -> None:
        """The bot logs its parameters when it starts, and again in its first step."""
        self.assertEqual(written(self.play())[:2], [DEFAULTS, DEFAULTS])
        self.assertEqual(written(self.play(flag=0, name=""))[0], DEFAULTS.replace("plain", ""))
        # Both lines together would not fit in one step of the log.
        self.assertEqual(written(self.play(name=NAME))[0], DEFAULTS.replace("plain", NAME))
        replay = self.play(**PARAMS, name="é", **params)
        self.assertEqual(written(replay)[:3], [f"{GIVEN} [é]", f"{GIVEN} [é]", "half a line"])
        self.assertEqual(shapes(replay), SHAPES)

    def check_no_leak(self) -> None:
        flags = ["--fuel=2000M", "--limit=mine.memory=4MiB", "--param=mine.readings=300"]
        flags += [f"--param=mine.long={'x' * 30_000}", "--game", self.game, "--logs"]
        logs = self.bout("match", "mine", self.foe, *flags)["logs"][0]
        self.assertIn("half a line", logs[0]["text"])
        self.assertEqual([entry["fault"] for entry in logs if entry["fault"]], [])

    def check_replay(self) -> list[Any]:
        steps = self.rerun()
        ran = self.replay()
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)
        self.assertNotIn("bout:draw", ran.stdout + ran.stderr)
        answers = self.replayed_answers(ran.stdout)
        self.assertEqual(list(answers), [step["step"] for step in steps])
        expected = {step["step"]: self.expected_answer(step) for step in steps if not step["fault"]}
        self.assertGreater(len(expected), 5)
        self.assertEqual({number: answers[number] for number in expected}, expected)
        return steps

    def check_refused(self, calls: str, message: str) -> None:
        self.write("mine/match.calls", calls)
        ran = self.replay()
        self.assertNotEqual(ran.returncode, 0)
        self.assertIn(f"match.calls {message}", ran.stdout + ran.stderr)

    def test_arena(self) -> None:
        self.new_probe("arena")
        self.check_no_leak()
        for key, value, expected in BAD_VALUES:
            with self.subTest(key=key, value=value):
                entry = self.play(**{key: value})["logs"][0][0]
                self.assertEqual(entry["fault"]["kind"], "crash")
                self.assertIn(f'the parameter "{key}" is "{value}", which is not like its default', entry["text"])
                self.assertIn(f"; set it to {expected}", entry["text"])
        self.check_params_and_shapes()
        self.check_replay()

        calls = (self.scratch / "mine/match.calls").read_text()
        # The command line trims a value, so this puts spaces round each one in the file.
        self.write("mine/match.calls", re.sub(r"^(param \w+ x)(\w*)", r"\g<1>20\g<2>09", calls, flags=re.MULTILINE))
        ran = self.replay()
        self.assertIn(f"{GIVEN} [ é\t]", ran.stdout + ran.stderr)

        lines = calls.count("\n")
        self.check_refused("{}\n", "is not a file of calls")
        self.check_refused(calls.replace("bout-calls 1", "bout-calls 2"), "has version 2")
        self.check_refused(calls.replace("1 arena", "1 baseball"), "has the calls of baseball")
        self.check_refused(calls[:-1], f"is cut off in line {lines}")
        self.check_refused(calls + "observe 1 2 3\n", f"is damaged in line {lines + 1}")
        self.check_refused(calls[:-1] + " 0\n", f"is damaged in line {lines}")
        self.check_refused(calls[: calls.index("\nstart") + 1], "ends before the bot's first call")

    def test_baseball_with_restarts(self) -> None:
        self.new_probe("baseball")
        self.check_params_and_shapes(stall=9)
        steps = self.check_replay()
        self.assertEqual([step["step"] for step in steps if step.get("setup")], [0, 9, 18])

    def test_a_game_with_every_type(self) -> None:
        self.new_probe("wide")
        self.check_no_leak()
        self.check_params_and_shapes()
        steps = self.check_replay()
        self.assertEqual(steps[0]["command"], steps[0]["observation"])
        self.assertEqual(steps[10]["command"]["text"], "grüß dich")

        calls = (self.scratch / "mine/match.calls").read_text()
        self.check_refused(calls.replace('"u8"', '"u16"'), "is for a version of wide with other types")

    def test_a_game_with_no_seed_and_a_bot_with_no_parameters(self) -> None:
        self.new_probe("slots")
        self.play()
        steps = self.check_replay()
        self.assertEqual(len({step["command"]["random"] for step in steps}), 12)
        # An import's name comes after its length.
        self.assertNotIn(b"\x05param", (self.scratch / "mine/.bout/bot.wasm").read_bytes())
