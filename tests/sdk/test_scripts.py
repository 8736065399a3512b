"""The libraries of Python, JavaScript and TypeScript."""

import json
import shutil
import sys
from typing import Any

from support import ECHO, SdkTest, shapes, written

PYTHON_PROBE = """
import random
from bout import arena, draw, param

print(param("flag", False), param("count", 1), param("share", 0.5), param("word", "a"), param("unset", 7))

def observe(seen):
    draw.circle(1, 2, 0.5)
    draw.rect(1, 2, 3, 4, fill="bad", stroke_width=0.1)
    draw.line([(0, 0), (1, 2)], stroke="good")
    draw.polygon([(0, 0), (1, 2), (2, 0)])
    draw.text(1, 2, '"\\né', size=2)
    while seen.tick == 3 and SANDBOXED:
        pass
    return random.choice(arena.COMMANDS[:6])

SANDBOXED = __import__("sys").platform == "wasi"
"""
JS_PROBE = """
import { arena, draw, param } from "bout";

console.log(param("flag", false), param("count", 1), param("share", 0.5), param("word", "a"), param("unset", 7));

export function observe(seen) {
  draw.circle(1, 2, 0.5);
  draw.rect(1, 2, 3, 4, { fill: "bad", strokeWidth: 0.1 });
  draw.line([[0, 0], [1, 2]], { stroke: "good" });
  draw.polygon([[0, 0], [1, 2], [2, 0]]);
  draw.text(1, 2, '"\\né', { size: 2 });
  while (seen.tick === 3 && !globalThis.process);
  return arena.COMMANDS[Math.floor(Math.random() * 6)];
}
"""
SHAPES = [
    {"shape": "circle", "x": 1, "y": 2, "r": 0.5},
    {"shape": "rect", "x": 1, "y": 2, "width": 3, "height": 4, "fill": "bad", "stroke_width": 0.1},
    {"shape": "line", "points": [[0, 0], [1, 2]], "stroke": "good"},
    {"shape": "polygon", "points": [[0, 0], [1, 2], [2, 0]]},
    {"shape": "text", "x": 1, "y": 2, "text": '"\né', "size": 2},
]
PYTHON_REPLAY = """
import json
from bout.testing import replay
print(json.dumps(list(replay("match.calls", "bot.py").items()), default=vars))
"""
JS_REPLAY = """
import { replay } from "bout/testing";
const answers = await replay("match.calls", process.argv[2]);
console.log(JSON.stringify([...answers], (_, value) => (typeof value === "bigint" ? String(value) : value)));
"""


def plain(value: Any) -> Any:
    """One form for any language's answer: keys without `_` or capitals, pairs for variants, no numbers as text."""
    if isinstance(value, dict) and value.keys() == {"tag", "val"}:
        return value["tag"] if value["val"] is None else [value["tag"], plain(value["val"])]
    if isinstance(value, dict):
        return {key.replace("_", "").lower(): plain(part) for key, part in value.items()}
    if isinstance(value, list):
        return [plain(part) for part in value]
    return int(value) if isinstance(value, str) and value.lstrip("-").isdigit() else value


class ScriptsTest(SdkTest):
    def replayed(self, main: str) -> dict[int, Any]:
        if main.endswith(".py"):
            printed = self.run_tool(sys.executable, "-c", PYTHON_REPLAY, folder="mine", env={"PYTHONPATH": "bout-sdk"})
        else:
            self.write("mine/replay.js", JS_REPLAY)
            printed = self.run_tool("node", "replay.js", main, folder="mine")
        return {step: plain(answer) for step, answer in json.loads(printed.splitlines()[-1])}

    def assert_replays(self, main: str) -> None:
        steps = self.rerun()
        answers = self.replayed(main)
        self.assertEqual(list(answers), [step["step"] for step in steps])
        for step in steps:
            if step["fault"] is None:
                self.assertEqual(answers[step["step"]], plain(step.get("answered", step["command"])), step["at"])

    def test_parameters_drawings_and_random_numbers_with_a_restart(self) -> None:
        for language, main, source in [("python", "bot.py", PYTHON_PROBE), ("js", "bot.js", JS_PROBE)]:
            with self.subTest(language):
                self.new_bot(language, "arena")
                self.write(f"mine/{main}", source)
                replay = self.play(flag="TRUE", count=-3, share=0.25, word="é=b")
                self.assertEqual([line.lower() for line in written(replay)], ["true -3 0.25 é=b 7"])
                self.assertEqual(shapes(replay), SHAPES)
                self.assertEqual(len(replay["bots"][0]["starts"]), 2)
                self.assert_replays(main)

    def test_the_baseball_starters_answer_the_same_natively(self) -> None:
        for language, main in [("python", "bot.py"), ("js", "bot.js"), ("typescript", "bot.ts")]:
            with self.subTest(language):
                self.new_bot(language, "baseball")
                self.play()
                self.assert_replays(main)

    def test_every_kind_of_value_is_loaded(self) -> None:
        self.new_bot("python", "wide")
        self.write("mine/bot.py", "def observe(seen):\n    return seen\n")
        self.play()
        self.assert_replays("bot.py")

        self.new_bot("typescript", "wide")
        shutil.copy(ECHO / "typescript/bot.ts", self.scratch / "mine")
        self.play()
        self.assert_replays("bot.ts")
