"""What the C and Go bots in bots/ are given, and what they must then print, draw and answer."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from support import SdkTest, shapes, written

BOTS = Path(__file__).parent / "bots"
PARAMS = {
    "flag": "TRUE",
    "count": "-7",
    "small": "+255",
    "lowest": -(2**63),
    "highest": 2**64 - 1,
    "single": "1.5",
    "caution": "2.5e-1",
    "name": "grüß 🎲",
    "off": "0",
}
REPORT = f"1 -7 255 {-(2**63)} {2**64 - 1} 1.5 0.25 [grüß 🎲] default 0"
DEFAULT_REPORT = "0 1 2 3 4 0.5 0.7 [nobody] default 1"
# A key, a value, and what the message must ask for.
BAD_PARAMS = [
    ("flag", "yes", "true or false"),
    ("count", "1.5", "an integer"),
    ("count", "", "an integer"),
    ("small", "256", "an integer from 0 to 255"),
    ("highest", "-1", "an integer from 0 to"),
    ("lowest", str(2**63), f"an integer from {-(2**63)} to {2**63 - 1}"),
    ("single", "1e39", "a finite number"),
    ("caution", "nan", "a finite number"),
    ("caution", "0x1p2", "a finite number"),
    ("caution", "0.5 m", "a finite number"),
]
STYLE = {"stroke": "accent", "stroke_width": 0.1, "opacity": 0, "size": 2}
SHAPES = [
    {"shape": "circle", "x": 1, "y": 2, "r": 0.25, "fill": "good"},
    {"shape": "rect", "x": -0.5, "y": 0.001, "width": 3, "height": 4},
    {"shape": "line", "points": [[0, 0], [1.5, -2]], "stroke": "bad"},
    {"shape": "polygon", "points": [[0, 0], [1.5, -2], [3, 4e12]]},
    {"shape": "text", "x": 1, "y": 2, "text": '5% "q" \\ \n\t\x7f é 🎲 \u2028 \ufffd\0', "fill": 'a"b'},
    {"shape": "text", "x": 0, "y": 0, "text": "styled", **STYLE},
]


class ProbeTest(SdkTest):
    def check_first_step(self, replay: Any) -> None:
        """For a match that was played with PARAMS."""
        self.assertEqual(written(replay)[:3], [REPORT, REPORT, "0"])
        self.assertEqual(shapes(replay), SHAPES)

    def check_long_param(self) -> None:
        """The bot reads it so often that copies would not fit in its memory."""
        params = {"padded": "0" * 30_000 + "5", "reads": 1000}
        flags = [f"--param=mine.{key}={value}" for key, value in params.items()]
        limits = ["--memory", "16MiB", "--fuel", "1e10"]
        replay = self.bout("match", "mine", self.foe, "--game", self.game, "--logs", *flags, *limits)
        self.assertEqual(written(replay)[:3], [DEFAULT_REPORT, DEFAULT_REPORT, "30001"])
        self.assertEqual([entry["fault"] for entry in replay["logs"][0] if entry.get("fault")], [])

    def check_bad_params(self, cases: list[tuple[str, str, str]]) -> None:
        for key, value, expected in cases:
            with self.subTest(key=key, value=value):
                first = self.play(**{key: value})["logs"][0][0]
                self.assertEqual(first["fault"]["kind"], "crash")
                message = f'the parameter "{key}" is "{value}", which is not like its default; set it to {expected}'
                self.assertIn(message, first["text"])

    def check_echo(self, steps: list[Any]) -> None:
        for step in steps:
            seen = step["observation"]
            self.assertEqual(step["command"], {**seen, "text": "grüß dich"} if seen["letter"] == "?" else seen)

    def check_answers(self, answers: dict[int, Any], steps: list[Any]) -> None:
        """A step with a fault, or whose answer the game ignores, has an answer only in the native run."""
        self.assertEqual(sorted(answers), [step["step"] for step in steps])
        played = {step["step"]: step["command"] for step in steps if step["command"] is not None}
        self.assertEqual({step: answers[step] for step in played}, played)

    def put_space_around_params(self) -> None:
        """Changes those in mine/match.calls that are not strings. The command line would remove such space."""
        text = (self.scratch / "mine/match.calls").read_text()
        for key in PARAMS.keys() - {"name"}:
            text, count = re.subn(f"(param x{key.encode().hex()} x)(.*)", r"\g<1>2009\g<2>0a20", text)
            self.assertEqual(count, 1)
        self.write("mine/match.calls", text)

    def damage_calls(self) -> Iterator[str]:
        """Replaces mine/match.calls with one unusable file after another, and gives what the error must say."""
        whole = (self.scratch / "mine/match.calls").read_text()
        first, rest = whole.split("\n", 1)
        for text, error in [
            ("", "not a file of calls"),
            ('{"format": 2}\n', "not a file of calls"),
            (f"bout-calls 1 chess\n{rest}", "it is for chess, and this bot plays"),
            (f"{first.replace(' 1 ', ' 2 ')}\n{rest}", "it has version 2"),
            (whole[:-3], "cut off"),
            (whole[: whole.index("\nstart ") + 1], "cut off"),
            (whole.rsplit(" ", 1)[0] + "\n", "too few words"),
            (whole.rstrip() + " 0\n", "too many words"),
            (whole.replace("\nobserve 0 ", "\nobserve zero "), '"zero" is not an integer'),
        ]:
            self.write("mine/match.calls", text)
            yield error
