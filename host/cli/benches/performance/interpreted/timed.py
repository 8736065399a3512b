"""Prints the seconds that bot.py takes for the calls in the given files. Reading them is not timed."""

import sys
import time
from pathlib import Path
from typing import Any

from bout.testing import replay

RECORDER = """
import sys
seen = []
def start(setup): sys.modules["__main__"].matches.append((setup, seen))
observe = seen.append
"""

matches: list[tuple[object, list[object]]] = []
Path("recorder.py").write_text(RECORDER)
for calls in sys.argv[1:]:
    replay(calls, "recorder.py")

code = compile(Path("bot.py").read_text(), "bot.py", "exec")
started = time.perf_counter()
for setup, observations in matches:
    bot: dict[str, Any] = {}
    exec(code, bot)
    bot["start"](setup)
    for observation in observations:
        bot["observe"](observation)
print(time.perf_counter() - started)
