"""The component's exports. `runtime/module.wit` describes them."""

import gc
import marshal
import random
import sys
from types import ModuleType, SimpleNamespace
from typing import Any

from bout_runtime import compiling, faults, filesystem, importing, library, output
from bout_runtime.answers import encode
from bout_runtime.arguments import decode, prepare
from wit_world import exports

MAIN_MODULE = "bot"

# What `has` and `call` look in: the main module, or the instance that `construct` made.
target: Any = None


class Script(exports.Script):
    def compile(self) -> list[tuple[str, bytes]]:
        try:
            importing.install()
            return compiling.compile_all()
        except BaseException as error:
            faults.fail_with(error)

    def load(self, seed: int, shapes: list[str]) -> None:
        global target
        try:
            random.seed(seed)
            for shape in shapes:
                prepare(shape)
            path = filesystem.paths()[0]
            importing.install()
            target = ModuleType(MAIN_MODULE)
            target.__file__ = path
            sys.argv = [path]
            # A file that imports the main one by its name gets this module, and not a second copy.
            sys.modules[MAIN_MODULE] = sys.modules[path.removesuffix(".py")] = target
            exec(importing.code_of(path), target.__dict__)
            output.flush()
        except BaseException as error:
            faults.fail_with(error)

    def construct(self, arguments: bytes) -> None:
        global target
        try:
            if not hasattr(target, "Referee"):
                faults.crash("the script has no class named Referee")
            target = target.Referee(*decode(arguments))
            output.flush()
        except BaseException as error:
            faults.fail_with(error)

    def has(self, name: str) -> bool:
        try:
            return callable(getattr(target, name, None))
        except BaseException as error:
            faults.fail_with(error)

    def call(self, name: str, arguments: bytes, answers: bool) -> str:
        try:
            result = getattr(target, name)(*decode(arguments))
            answer = encode(result) if answers else ""
            if output.pending:
                output.flush()
            return answer
        except BaseException as error:
            faults.fail_with(error)


library.preload()
filesystem.install()
output.install()

# The interpreter specialises code that has run a few times, which makes every call of every script cheaper.
prepare("tag val")
target = SimpleNamespace(observe=lambda seen: ("move", "east"))
for _ in range(100):
    arguments: list[object] = [None]
    Script().call("observe", marshal.dumps((arguments, ["tag val", arguments, 0, "move", "east"])), True)

# No collection will look at the library's objects, so none costs a script fuel for them.
gc.collect()
gc.freeze()
