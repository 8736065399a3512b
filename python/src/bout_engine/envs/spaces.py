"""Spaces for the WIT types that Gymnasium's own don't quite fit."""

import copy
import string
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space, iterate
from numpy.typing import NDArray


class IntegerBox(spaces.Box):
    """A `Box` of integers. The samples of `Box` itself overflow at 64 bits, and are not arrays for the shape `()`."""

    def sample(self, mask: None = None, probability: None = None) -> NDArray[Any]:
        if mask is not None or probability is not None:
            raise ValueError("a Box can't be sampled with a mask or with probabilities; leave them out")
        low, high = cast(NDArray[Any], self.low), cast(NDArray[Any], self.high)
        return np.asarray(self.np_random.integers(low, high, self.shape, low.dtype, endpoint=True))


@batch_space.register(IntegerBox)
def _batch_integer_box(space: IntegerBox, n: int = 1) -> IntegerBox:
    low, high = np.stack([space.low] * n), np.stack([space.high] * n)
    return IntegerBox(low, high, dtype=low.dtype.type, seed=copy.deepcopy(space.np_random))


# Gymnasium iterates over a Tuple's parts only if their exact types are registered.
iterate.register(IntegerBox, iterate.dispatch(spaces.Box))


class ArraySequence(spaces.Sequence):
    """One-dimensional arrays of any length. `Sequence` itself would warn about each number that it checks."""

    def __init__(self, item: spaces.Space[Any]) -> None:
        super().__init__(item, stack=True)

    def contains(self, x: Any) -> bool:
        return isinstance(x, np.ndarray) and x.ndim == 1 and all(np.asarray(item) in self.feature_space for item in x)


class AnyText(spaces.Space[str]):
    """Every string. `Text` needs a greatest length and a list of all characters."""

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        """A short word."""
        if mask is not None or probability is not None:
            raise ValueError("AnyText can't be sampled with a mask or with probabilities; leave them out")
        return "".join(self.np_random.choice(list(string.ascii_lowercase), self.np_random.integers(9)))

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"
