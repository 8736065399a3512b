"""For each WIT type: its space, and the conversions between that space, bout's JSON and bout's packed bytes."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .spaces import AnyText, ArraySequence, IntegerBox


class Codec(ABC):
    """One type. A *member* is a value of its space. A wrong value raises a TypeError, ValueError or LookupError."""

    space: spaces.Space[Any]
    zero: Any
    """The JSON whose member is all zeros."""

    @abstractmethod
    def from_json(self, value: Any) -> Any: ...

    @abstractmethod
    def to_json(self, member: Any) -> Any: ...

    def layout(self) -> np.dtype[Any]:
        """The packed form."""
        raise TypeError(f"{self.space} has no fixed size, so it is never packed")

    def unpack(self, packed: NDArray[Any]) -> Any:
        """Copies an array of `layout()` into a member if its shape is `()`, or else into a batch of members."""
        return packed.copy()


def _within(value: Any, low: int, high: int) -> int:
    number = operator.index(value)
    if not low <= number <= high:
        raise ValueError(f"{number} is not from {low} to {high}")
    return number


def _position(names: Sequence[Any], name: Any) -> int:
    if name not in names:
        raise ValueError(f"{name!r} is not one of {list(names)}")
    return names.index(name)


class Number(Codec):
    zero: Any = 0
    dtype: np.dtype[Any]

    def layout(self) -> np.dtype[Any]:
        return self.dtype.newbyteorder("<")


class Integer(Number):
    def __init__(self, dtype: np.dtype[Any], high: int | None = None) -> None:
        self.dtype = dtype
        self.low, self.high = int(np.iinfo(dtype).min), high or int(np.iinfo(dtype).max)
        self.space = IntegerBox(np.array(self.low, dtype), np.array(self.high, dtype), dtype=dtype.type)

    def from_json(self, value: Any) -> Any:
        return np.array(_within(int(value) if isinstance(value, str) else value, self.low, self.high), self.dtype)

    def to_json(self, member: Any) -> Any:
        number = _within(member, self.low, self.high)
        return str(number) if self.dtype.itemsize == 8 else number


class Char(Integer):
    zero = "\0"

    def __init__(self) -> None:
        super().__init__(np.dtype(np.uint32), high=0x10FFFF)

    def from_json(self, value: Any) -> Any:
        return super().from_json(ord(value))

    def to_json(self, member: Any) -> Any:
        code = super().to_json(member)
        # A Box can't leave out the surrogates, which are not characters.
        return "\N{REPLACEMENT CHARACTER}" if 0xD800 <= code <= 0xDFFF else chr(code)


class Float(Number):
    def __init__(self, dtype: np.dtype[Any]) -> None:
        self.dtype = dtype
        self.space = spaces.Box(-np.inf, np.inf, (), dtype.type)

    def from_json(self, value: Any) -> Any:
        return np.array(float(value), self.dtype)

    def to_json(self, member: Any) -> Any:
        if not math.isfinite(member):
            raise ValueError(f"{member} is not finite")
        return float(member)


class Choice(Codec):
    """An enum or a bool, as the position of its value."""

    def __init__(self, values: Sequence[Any], packed_as: str) -> None:
        self.values, self.packed_as = values, packed_as
        self.space = spaces.Discrete(len(values))
        self.zero = values[0]

    def from_json(self, value: Any) -> Any:
        return np.int64(_position(self.values, value))

    def to_json(self, member: Any) -> Any:
        return self.values[_within(member, 0, len(self.values) - 1)]

    def layout(self) -> np.dtype[Any]:
        return np.dtype(self.packed_as)

    def unpack(self, packed: NDArray[Any]) -> Any:
        return packed.astype(np.int64)[()]


class Flags(Codec):
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.space = spaces.MultiBinary(len(names))
        self.zero = []

    def from_json(self, value: Any) -> Any:
        member = np.zeros(len(self.names), np.int8)
        member[[_position(self.names, name) for name in value]] = 1
        return member

    def to_json(self, member: Any) -> Any:
        return [name for name, is_set in zip(self.names, member, strict=True) if is_set]

    def layout(self) -> np.dtype[Any]:
        return np.dtype((np.int8, (len(self.names),)))


class String(Codec):
    zero = ""

    def __init__(self) -> None:
        self.space = AnyText()

    def from_json(self, value: Any) -> Any:
        if not isinstance(value, str):
            raise TypeError(f"{value!r} is not a string")
        return value

    def to_json(self, member: Any) -> Any:
        return self.from_json(member)


class List(Codec):
    def __init__(self, item: Codec) -> None:
        self.item = item
        self.is_array = isinstance(item, Number | Choice)
        self.space = ArraySequence(item.space) if self.is_array else spaces.Sequence(item.space)
        self.zero = []

    def from_json(self, value: Any) -> Any:
        items = [self.item.from_json(item) for item in value]
        return np.array(items, self.item.space.dtype) if self.is_array else tuple(items)

    def to_json(self, member: Any) -> Any:
        return [self.item.to_json(item) for item in member]


class Record(Codec):
    def __init__(self, fields: Mapping[str, Codec]) -> None:
        self.fields = fields
        # A list keeps the WIT's order, where a dict would be sorted.
        self.space = spaces.Dict([(name, field.space) for name, field in fields.items()])
        self.zero = {name: field.zero for name, field in fields.items()}

    def from_json(self, value: Any) -> Any:
        return {name: field.from_json(value[name]) for name, field in self.fields.items()}

    def to_json(self, member: Any) -> Any:
        return {name: field.to_json(member[name]) for name, field in self.fields.items()}

    def layout(self) -> np.dtype[Any]:
        return np.dtype([(name, field.layout()) for name, field in self.fields.items()])

    def unpack(self, packed: NDArray[Any]) -> Any:
        return {name: field.unpack(packed[name]) for name, field in self.fields.items()}


class Tuple(Codec):
    def __init__(self, parts: Sequence[Codec]) -> None:
        self.parts = parts
        self.space = spaces.Tuple([part.space for part in parts])
        self.zero = [part.zero for part in parts]

    def from_json(self, value: Any) -> Any:
        return tuple(part.from_json(item) for part, item in zip(self.parts, value, strict=True))

    def to_json(self, member: Any) -> Any:
        return [part.to_json(item) for part, item in zip(self.parts, member, strict=True)]

    def layout(self) -> np.dtype[Any]:
        return np.dtype([(str(index), part.layout()) for index, part in enumerate(self.parts)])

    def unpack(self, packed: NDArray[Any]) -> Any:
        return tuple(part.unpack(packed[str(index)]) for index, part in enumerate(self.parts))


class Option(Record):
    """A record, as in the packed form, since libraries can batch a `Dict` and not a `OneOf`."""

    def __init__(self, value: Codec) -> None:
        super().__init__({"present": Choice([False, True], "u1"), "value": value})
        self.value = value
        self.zero = None

    def from_json(self, value: Any) -> Any:
        return super().from_json({"present": value is not None, "value": self.value.zero if value is None else value})

    def to_json(self, member: Any) -> Any:
        return self.value.to_json(member["value"]) if member["present"] else None


class Variant(Record):
    """A record, like an option: the case's position, and a value for every case that has one."""

    def __init__(self, cases: Mapping[str, Codec | None]) -> None:
        self.tag = Choice(list(cases), "<u2")
        self.values = {name: case for name, case in cases.items() if case}
        super().__init__({"tag": self.tag, "values": Record(self.values)} if self.values else {"tag": self.tag})
        first = self.values.get(self.tag.zero)
        self.zero = {"tag": self.tag.zero, "val": first.zero if first else None}

    def from_json(self, value: Any) -> Any:
        # A command may also have the short forms that a script may answer.
        if isinstance(value, Mapping):
            tag, val = value["tag"], value.get("val")
        else:
            tag, val = (value, None) if isinstance(value, str) else value
        values = {name: val if name == tag else case.zero for name, case in self.values.items()}
        return super().from_json({"tag": tag, "values": values})

    def to_json(self, member: Any) -> Any:
        tag = self.tag.to_json(member["tag"])
        return {"tag": tag, "val": self.values[tag].to_json(member["values"][tag]) if tag in self.values else None}


def codec_of(described: Any) -> Codec:
    """`described` is a type as JSON, as in docs/formats.md."""
    match described:
        case "bool":
            return Choice([False, True], "u1")
        case "char":
            return Char()
        case "string":
            return String()
        case "f32" | "f64":
            return Float(np.dtype(f"float{described[1:]}"))
        case "u8" | "u16" | "u32" | "u64":
            return Integer(np.dtype(f"uint{described[1:]}"))
        case "s8" | "s16" | "s32" | "s64":
            return Integer(np.dtype(f"int{described[1:]}"))
        case {"enum": names}:
            return Choice(names, "<u2")
        case {"flags": names}:
            return Flags(names)
        case {"list": item}:
            return List(codec_of(item))
        case {"option": value}:
            return Option(codec_of(value))
        case {"tuple": parts}:
            return Tuple([codec_of(part) for part in parts])
        case {"record": fields}:
            return Record({name: codec_of(field) for name, field in fields})
        case {"variant": cases}:
            return Variant({name: codec_of(case) if case else None for name, case in cases})
    raise ValueError(f"this package does not know the type {described!r}; use the bout of its own wheel")
