"""From what users write to arrays, element types and shapes, never with a silent loss."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from opref import _core
from opref._core import Dimension, Error, Shape

Array: TypeAlias = NDArray[Any]
ShapeLike: TypeAlias = Shape | str | Sequence[int | str | Dimension | None]

INTEGER_TYPES = frozenset(_core.type_set("integer"))
REAL_TYPES = frozenset(_core.type_set("float|nf4|f8e8m0"))
SATURATING_TYPES = {"f4e2m1": (-6, 6), "nf4": (-1, 1), "f8e8m0": (2.0**-127, 2.0**127)}


def element_type_of(array: Array) -> str:
    """The name of the array's element type, such as "f32"."""
    return _core.element_type_of(array.dtype)


def to_bytes(array: Array) -> bytes:
    """The elements as IR and suites store them: little-endian, and packed if they are narrow."""
    return _core.to_bytes(array)


def as_element_type(value: DTypeLike) -> str:
    """The element type that a name or a NumPy type stands for."""
    if isinstance(value, str):
        return value
    try:
        return _core.element_type_of(np.dtype("" if value is None else value))
    except TypeError:
        raise Error(f"{value!r} is not an element type") from None


def as_shape(value: ShapeLike) -> Shape:
    """Reads text such as "1..8,3,?", or a sequence in which None and -1 stand for any size."""
    if isinstance(value, Shape):
        return value
    if isinstance(value, Sequence | np.ndarray) and not isinstance(value, str):
        return Shape(",".join("?" if item is None else str(item) for item in value))
    return Shape(str(value))


def is_literal(value: object) -> bool:
    """Whether the value is plain Python, and so has no element type of its own."""
    if isinstance(value, list | tuple | range):
        return all(map(is_literal, value))
    return isinstance(value, bool | int | float | str) and not isinstance(value, np.generic)


def literal_type(values: Sequence[object], allowed: Sequence[str], real: str = "f32") -> str:
    """The type for literals that nothing else gives one: boolean, i64, string or `real`."""
    items = [item for value in values for item in _items(value).flat]
    if any(isinstance(item, str) for item in items):
        return "string"
    if items and all(isinstance(item, bool) for item in items):
        return "boolean"
    integral = all(isinstance(item, int) for item in items)
    return "i64" if integral and "i64" in allowed else real


def from_literal(value: object, element_type: str) -> Array:
    """An array of the literal's numbers. Floats are rounded; all else must fit exactly."""
    items = _items(value)
    if any(isinstance(item, str) != (element_type == "string") for item in items.flat):
        raise Error(f"{value!r:.60} is not of type {element_type}")
    if element_type == "string":
        return items.astype(_core.dtype("string"))
    if element_type in REAL_TYPES:
        return _rounded(items, element_type)
    lowest, highest = _core.integer_range(element_type)
    for item in items.flat:
        if not (lowest <= item <= highest and item == int(item)):
            raise Error(f"{item!r} is not a value of {element_type}")
    return _core.convert(items.astype(np.int64 if lowest < 0 else np.uint64), element_type)


def from_typed(value: object) -> Array:
    """The array that a NumPy scalar, or another library's tensor, stands for."""
    try:
        return np.asarray(value)
    except (TypeError, ValueError) as error:
        raise Error(f"a {type(value).__name__} is not an array: {error}") from None


def as_array(value: object, element_type: str) -> Array:
    """An array for a place of known type. Only literals and bare carriers take on that type."""
    if is_literal(value):
        known = element_type if element_type != "dynamic" else literal_type([value], ["i64"])
        return from_literal(value, known)
    array = from_typed(value)
    if element_type in {"u3", "u6", "nf4"} and array.dtype == _core.dtype(element_type):
        return array.view(_core.dtype(element_type))
    return array


def _items(value: object) -> Array:
    items = np.array(value, dtype=object)
    if any(isinstance(item, list | tuple | range) for item in items.flat):
        raise Error("the rows of a nested list differ in length")
    return items


def _rounded(items: Array, element_type: str) -> Array:
    try:
        wide = items.astype(np.float64)
    except OverflowError:
        raise Error(f"a number is too large for {element_type}") from None
    array = _core.convert(wide, element_type)
    for position, item in np.ndenumerate(items):
        if isinstance(item, int) and 2**53 < abs(item) < 2**63:  # f64 has rounded it already.
            array[position] = _core.convert(np.array(item), element_type)
    lowest, highest = SATURATING_TYPES.get(element_type, (-np.inf, np.inf))
    changed_kind = np.isfinite(wide) != np.isfinite(_core.convert(array, "f64"))
    outside = changed_kind | (wide < lowest) | (wide > highest)
    if outside.any():
        raise Error(f"{wide[outside][0]} is outside the range of {element_type}")
    return array
