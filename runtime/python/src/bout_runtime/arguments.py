"""Reads the arguments that the host wrote. `runtime/README.md` has the details."""

import functools
import marshal
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any

# Larger records and more kinds of records work too, but cost more fuel to prepare.
PREPARED_SIZES = 32
PREPARED_CLASSES = 32

type Placer = Callable[[list[Any]], None]


class Record:
    """A record or a variant of the game's WIT."""

    def __repr__(self) -> str:
        return f"Record({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Record) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        """The subclasses have no names by which pickle could find them."""
        return Record, (), vars(self)


@functools.cache
def template(size: int) -> CodeType:
    """Makes a record from its list, and puts it in its place. One unpacking costs far less than a loop would."""
    fields = "".join(f", record.field{number}" for number in range(size))
    source = f"def place(items): record = Record(); _, container, at{fields} = items; container[at] = record"
    code: CodeType = compile(source, "<record>", "exec").co_consts[0]
    return code


def record_class() -> type[Record]:
    """Python stores attributes compactly only if all instances of a class have the same ones."""
    return type("Record", (Record,), {})


spare_classes = [record_class() for _ in range(PREPARED_CLASSES)]

# By the names of a record's fields.
placers: dict[str, Placer] = {}


def prepare(shape: str) -> None:
    names = shape.split()
    code = template(len(names)).replace(co_names=("Record", *names))
    placers[shape] = FunctionType(code, {"Record": spare_classes.pop() if spare_classes else record_class()})
    # The interpreter specialises code that has run twice.
    for _ in range(3):
        placers[shape]([shape, [None], 0, *names])


def decode(message: bytes) -> list[Any]:
    parts = marshal.loads(message)
    # A record comes after the one that contains it.
    for items in parts[:0:-1]:
        placers[items[0]](items)
    arguments: list[Any] = parts[0]
    return arguments


for size in range(PREPARED_SIZES + 1):
    template(size)
