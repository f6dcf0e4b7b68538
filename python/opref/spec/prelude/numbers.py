"""Constants and functions of exact numbers."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import gmpy2

from opref.spec import reals
from opref.spec.element_types import ElementType, as_integer
from opref.spec.reals import Number, Real, Undecided, real

inf = real(math.inf)
"""Positive infinity."""

nan = real(math.nan)
"""Not a number."""

U = real(2) ** -53
"""The unit roundoff of double, in which error bounds are stated."""

TINY = real(2) ** -1022
"""The least normal double."""


class Undefined(Exception):
    """The op has no result for these inputs; the kernel must report an error."""


def total(terms: Iterable[Any]) -> Any:
    """The sum. It is -0 if all terms are, and 0 if there are none."""
    items = list(terms)
    return sum(items, real(-0.0) if isinstance(items[0], Real) else 0) if items else 0


def product(factors: Iterable[Any]) -> Any:
    """The product; 1 if there are no factors."""
    return math.prod(factors)


def divide(a: Number, b: Number) -> Real:
    """The exact quotient. On two ints, Python's `/` would round to a float."""
    quotient: Real = real(a) / b
    return quotient


def is_nan(x: Number) -> bool:
    """Whether it is NaN."""
    return real(x).is_special and math.isnan(real(x).low)


def _rank(x: Number) -> tuple[Number, float]:
    return x, math.copysign(1, real(x).stand_in())


def is_same(a: Number, b: Number) -> bool:
    """Whether both are NaN, or they are equal and have the same sign."""
    return is_nan(a) and is_nan(b) if is_nan(a) or is_nan(b) else _rank(a) == _rank(b)


def maximum(*values: Any) -> Any:
    """The greatest, as in IEEE 754-2019: NaN wins, and +0 is above -0."""
    if any(map(is_nan, values)):
        return nan
    floor = max(real(x).low for x in values)
    rivals = [x for x in values if real(x).high >= floor]
    if len(rivals) == 1 or all(real(x).is_exact for x in rivals):
        return max(rivals, key=_rank) if len(rivals) > 1 else rivals[0]
    # An exact rival may be the greatest, so the open interval must reach below it.
    lows, highs = zip(*(real(x).ends() for x in rivals), strict=True)
    return reals.between(min(lows), max(highs))


def minimum(*values: Any) -> Any:
    """The least, by the same order."""
    if all(isinstance(x, int) for x in values):
        return min(values)
    return -real(maximum(*(-real(x) for x in values)))


def _whole(x: Number, rounding: Callable[[Any], Any]) -> Real:
    value = real(x)
    if value.is_special:
        return Real(value.low)  # A NaN loses its payload.
    if not value.is_exact and not all(map(gmpy2.is_finite, value.ends())):
        raise Undecided
    low, high = (int(rounding(gmpy2.mpq(end))) for end in (value.low, value.high))
    if low != high:
        raise Undecided
    return real(low or 0.0 * value.stand_in())


def floor(x: Number) -> Real:
    """Rounds down. Zeros, infinities and NaN stay."""
    return _whole(x, math.floor)


def ceil(x: Number) -> Real:
    """Rounds up. Zeros, infinities and NaN stay."""
    return _whole(x, math.ceil)


def trunc(x: Number) -> Real:
    """Rounds toward zero. Zeros, infinities and NaN stay."""
    return floor(x) if x > 0 else ceil(x)


def to_double(x: Number) -> Real:
    """The nearest f64, for the few rules that are stated in it."""
    return real(ElementType("f64").nearest(real(x)))


def to_single(x: Number) -> Real:
    """The nearest f32, likewise."""
    return real(ElementType("f32").nearest(real(x)))


def round_even(x: Number) -> int:
    """The int nearest to a finite number, ties to even."""
    up = as_integer(floor(real(x) + 0.5))
    return up - up % 2 if up - real(x) == 0.5 else up


def as_index(x: Number) -> int:
    """A whole number as an int, to index or count with."""
    return as_integer(x)


def saturate(x: Number, element_type: ElementType) -> int:
    """The value of an integer type that is nearest to a whole number or an infinity."""
    return as_integer(minimum(maximum(x, element_type.lowest), element_type.highest))
