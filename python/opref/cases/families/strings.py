"""Ops between strings and bytes."""

from collections.abc import Iterator

import numpy as np

from opref._core import Schema
from opref.arrays import Array
from opref.cases.layouts import Data, Input, Layout, layouts_for


def _letters(drawn: Array) -> Array:
    """Text that may be cut anywhere."""
    return np.asarray(drawn % 26 + ord("a"), drawn.dtype)


def _rising(shape: tuple[int, ...], least: int, greatest: int) -> Data:
    return Data(shape, within=(least, greatest), adjust=lambda x: np.sort(x, None).reshape(x.shape))


@layouts_for("StringTensorPack-15")
def string_tensor_pack(_: Schema) -> Iterator[Layout]:
    text = Data((40,), adjust=_letters)
    yield Layout("overlapping", _rising((2, 3), 0, 9), _rising((2, 3), 9, 40), text)
    yield Layout("gaps", Input([0, 2, 2, 7]), Input([2, 2, 5, 40]), text)
    yield Layout("scalar", Input(3), Input(8), text)
    yield Layout("characters", [0, 7], [7, 13], Input(list("größe大小".encode())))
    yield Layout("zero_byte", [0], [3], Input([97, 0, 99]))
    yield Layout("no_strings", _rising((0,), 0, 0), _rising((0,), 0, 0), text)
    yield Layout("no_symbols", [0, 0], [0, 0], (0,))


@layouts_for("StringTensorUnpack-15")
def string_tensor_unpack(_: Schema) -> Iterator[Layout]:
    yield Layout("list", (11,))
    yield Layout("table", (2, 3, 4))
    yield Layout("scalar", ())
    yield Layout("empty_strings", ["", ""])
    yield Layout("no_strings", (2, 0))
