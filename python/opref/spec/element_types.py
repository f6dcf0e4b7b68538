"""Element types as the pages define them, and rounding to them. Independent of the C++ codecs."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
from gmpy2 import mpq

from opref import _core
from opref.arrays import Array, element_type_of
from opref.spec.reals import Number, Real, Undecided, real

# fmt: off
NF4_VALUES = np.array([
    -1, -0.6961928, -0.52507305, -0.3949175, -0.28444138, -0.18477343, -0.091050036, 0,
    0.0795803, 0.1609302, 0.2461123, 0.33791524, 0.44070983, 0.562617, 0.72295684, 1,
], np.float32).tolist()
# fmt: on
F8E8M0_VALUES = [2.0**exponent for exponent in range(-127, 128)]

# Beyond these, every type rounds as it does at them.
_HUGE = mpq(2) ** 1100
_TINY = 1 / _HUGE


@dataclass(frozen=True)
class ElementType:
    """What a definition may ask of a type."""

    name: str

    @property
    def is_boolean(self) -> bool:
        """Whether it is boolean."""
        return self.name == "boolean"

    @property
    def is_integer(self) -> bool:
        """Whether it is a signed or unsigned integer type."""
        return self.name[0] in "iu"

    @property
    def lowest(self) -> Number:
        """The least value: minus infinity for the floats."""
        if not self.is_integer:
            return real(-math.inf)
        return -(1 << (int(self.name[1:]) - 1)) if self.name[0] == "i" else 0

    @property
    def lowest_finite(self) -> Number:
        """The least value that is not infinite."""
        return self.lowest if self.is_integer else -real(float(_float_format(self.name)[2]))

    @property
    def highest(self) -> Number:
        """The greatest value: infinity for the floats."""
        return self.lowest + (1 << int(self.name[1:])) - 1 if self.is_integer else real(math.inf)

    @property
    def zero(self) -> Number | str:
        """0, false or the empty string."""
        if self.name == "string":
            return ""
        return False if self.is_boolean else 0 if self.is_integer else real(0)

    def nearest(self, value: Any) -> Any:
        """The value as the type stores it: integers wrap, and reals round to nearest even."""
        if self.name == "string":
            return value
        if isinstance(value, float):
            raise TypeError(f"{value} is a Python float, which may have been rounded; use `divide`")
        if self.is_boolean:
            return bool(value != 0)
        if self.is_integer:
            return (as_integer(value) - self.lowest) % (1 << int(self.name[1:])) + self.lowest
        low, high = self.round_ends(real(value))
        if repr(low) != repr(high):
            raise Undecided
        return low

    def round_ends(self, value: Real) -> tuple[float, float]:
        """What the two ends of a real's interval round to."""
        if value.is_special:
            rounded = _round_special(value.low, self.name)
            return rounded, rounded
        if value.is_exact:
            rounded = _round(value.low, self.name)
            return rounded, rounded
        low, high = _rational(value.low), _rational(value.high)
        inward = (high - low) * _TINY**3  # The interval is open.
        return _round(low + inward, self.name), _round(high - inward, self.name)


class StoredNaN(Real):
    """A NaN of an input. It keeps its bits while it is only moved; arithmetic makes a plain one."""

    __slots__ = ("stored",)

    def __init__(self, stored: Array) -> None:
        super().__init__(math.nan)
        self.stored = stored


def as_integer(value: Number) -> int:
    """The int that a whole number equals."""
    if isinstance(value, Real) and not (value.is_exact and value.low == int(value.low)):
        raise ValueError(f"{value} is not a whole number")
    return int(value.low if isinstance(value, Real) else value)


def to_exact(array: Array) -> Array:
    """The array's elements as objects: Real, int, bool or str."""
    element_type = ElementType(element_type_of(array))
    if element_type.is_integer or element_type.name in {"boolean", "string"}:
        return np.array(array.tolist(), dtype=object).reshape(array.shape)
    with np.errstate(invalid="ignore"):  # Signalling NaNs.
        items = array.astype(np.float64).ravel().tolist()
    stored = np.ascontiguousarray(array).reshape(-1)
    exact = [
        StoredNaN(stored[i : i + 1]) if math.isnan(x) else real(x) for i, x in enumerate(items)
    ]
    return np.array(exact, dtype=object).reshape(array.shape)


def from_stored(items: list[Any], shape: tuple[int, ...], element_type: ElementType) -> Array:
    """An array of values that the type holds exactly."""
    return np.array(items, dtype=_core.dtype(element_type.name)).reshape(shape)


def from_exact(tensor: Any, element_type: ElementType) -> Array:
    """The tensor, rounded once to the type."""
    items = np.asarray(tensor, dtype=object)
    result = from_stored([element_type.nearest(x) for x in items.flat], (items.size,), element_type)
    for i, item in enumerate(items.flat):
        if isinstance(item, StoredNaN) and element_type_of(item.stored) == element_type.name:
            result[i : i + 1] = item.stored
    return result.reshape(items.shape)


@cache
def _float_format(name: str) -> tuple[int, int, Any]:
    info = ml_dtypes.finfo(_core.dtype(name))
    return info.nmant, info.minexp, mpq(float(info.max))


def _rational(end: Any) -> Any:
    sign = -1 if end.is_signed() else 1
    if -_TINY < end < _TINY:
        return sign * _TINY
    return mpq(end) if -_HUGE < end < _HUGE else sign * _HUGE


def _round_special(value: float, name: str) -> float:
    if math.isnan(value):
        return {"f4e2m1": 6.0, "nf4": 0.0}.get(name, math.nan)
    return _round((_HUGE if value else _TINY) * int(math.copysign(1, value)), name)


def _round(value: Any, name: str) -> float:
    if name in {"nf4", "f8e8m0"}:
        return _nearest_entry(value, NF4_VALUES if name == "nf4" else F8E8M0_VALUES)
    mantissa_bits, least_exponent, largest = _float_format(name)
    magnitude = abs(value)
    exponent = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
    if magnitude < mpq(2) ** exponent:
        exponent -= 1
    step = mpq(2) ** (max(exponent, least_exponent) - mantissa_bits)
    rounded = round(magnitude / step) * step  # `round` breaks ties to even.
    if rounded > largest and name == "f8e4m3":
        return math.nan
    overflow = float(largest) if name == "f4e2m1" else math.inf
    return math.copysign(float(rounded) if rounded <= largest else overflow, 1 if value > 0 else -1)


def _nearest_entry(value: Any, table: list[float]) -> float:
    """Ties go to the even code."""
    return table[min(range(len(table)), key=lambda code: (abs(mpq(table[code]) - value), code % 2))]
