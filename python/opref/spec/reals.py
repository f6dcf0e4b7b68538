"""The numbers that definitions compute on: the reals, with IEEE 754's zeros, infinities and NaN.

Arithmetic is exact on rationals. A function such as `exp` gives an interval around its value, at
the working precision. Whatever that interval cannot decide raises `Undecided`, and the caller tries
again at a higher precision.
"""

import math
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias

import gmpy2
from gmpy2 import mpfr, mpq

_rounding: ContextVar[tuple[Any, Any]] = ContextVar("rounding")

_LARGEST_EXACT_EXPONENT = 2**14
"""Far beyond every type's range. As a rational, a power such as 2^(2^29) would fill the memory."""


class Undecided(Exception):
    """The working precision is too low."""


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """Sets the precision of the intervals' ends."""
    down = gmpy2.context(precision=bits, round=gmpy2.RoundDown)
    up = gmpy2.context(precision=bits, round=gmpy2.RoundUp)
    token = _rounding.set((down, up))
    try:
        yield
    finally:
        _rounding.reset(token)


def _method(function: Callable[["Real", "Real"], Any], reflected: bool = False) -> Any:
    def method(self: "Real", other: object) -> Any:
        if not isinstance(other, Real | int | float):
            return NotImplemented
        return function(real(other), self) if reflected else function(self, real(other))

    return method


def _add(a: "Real", b: "Real") -> "Real":
    if a.is_special or b.is_special:
        if a.is_special != b.is_special and (a if a.is_special else b).low == 0:
            return b if a.is_special else a
        return Real((a.low if a.is_special else 0.0) + (b.low if b.is_special else 0.0))
    return Real(a.low + b.low or 0.0) if a.is_exact and b.is_exact else enclose("add", a, b)


def _multiply(a: "Real", b: "Real") -> "Real":
    if a.is_special or b.is_special:
        return Real(a.stand_in() * b.stand_in())
    return Real(a.low * b.low) if a.is_exact and b.is_exact else enclose("mul", a, b)


def _divide(a: "Real", b: "Real") -> "Real":
    divisor = b.stand_in()  # Undecided while the divisor could be zero.
    if a.is_special or b.is_special:
        return Real(float(mpfr(a.stand_in()) / divisor))
    return Real(a.low / b.low) if a.is_exact and b.is_exact else enclose("div", a, b)


def _comparison(holds: Callable[[Any, Any], Any]) -> Callable[["Real", "Real"], bool]:
    def compare(a: "Real", b: "Real") -> bool:
        if a.is_exact and b.is_exact:
            return bool(holds(a.low, b.low))
        difference = a - b
        return bool(holds(difference.stand_in(), 0))

    return compare


class Real:
    """An exact number, or an open interval around one that is finite.

    An exact `low` is a non-zero rational, or else a float: a signed zero, an infinity or NaN.
    """

    __slots__ = ("high", "is_exact", "is_special", "low")

    def __init__(self, low: Any, high: Any = None) -> None:
        self.low = low
        self.high = low if high is None else high
        self.is_exact = high is None
        self.is_special = isinstance(low, float)

    def stand_in(self) -> float:
        """A float that multiplies with a special value as this number does: itself, 1 or -1."""
        if self.is_special:
            return float(self.low)
        if self.low < 0 < self.high:
            raise Undecided
        return 1.0 if self.high > 0 else -1.0

    def ends(self) -> tuple[Any, Any]:
        """MPFR numbers that enclose it."""
        if not self.is_exact:
            return self.low, self.high
        down, up = _rounding.get()
        return mpfr(self.low, context=down), mpfr(self.low, context=up)

    def __neg__(self) -> "Real":
        if self.is_exact:
            return Real(-self.low)
        down, up = _rounding.get()
        return Real(down.minus(self.high), up.minus(self.low))

    def __abs__(self) -> "Real":
        if self.is_exact:
            return Real(abs(self.low))
        if self.low < 0 < self.high:
            # It could be zero, which an open interval from zero would deny.
            reach = max(self.high, (-self).high)
            return Real(-reach, reach)
        return self if self.high > 0 else -self

    def __bool__(self) -> bool:
        return self.stand_in() != 0

    def __pow__(self, exponent: int) -> "Real":
        result = math.prod([self] * abs(exponent), start=real(1))
        return result if exponent >= 0 else real(1) / result

    def __repr__(self) -> str:
        return str(self.low) if self.is_exact else f"({self.low}, {self.high})"

    __add__ = __radd__ = _method(_add)
    __mul__ = __rmul__ = _method(_multiply)
    __sub__ = _method(lambda a, b: _add(a, -b))
    __rsub__ = _method(lambda a, b: _add(a, -b), reflected=True)
    __truediv__ = _method(_divide)
    __rtruediv__ = _method(_divide, reflected=True)
    __eq__ = _method(_comparison(operator.eq))
    __ne__ = _method(_comparison(operator.ne))
    __lt__ = _method(_comparison(operator.lt))
    __le__ = _method(_comparison(operator.le))
    __gt__ = _method(_comparison(operator.gt))
    __ge__ = _method(_comparison(operator.ge))
    __hash__ = None  # type: ignore[assignment]


Number: TypeAlias = Real | int | float


def real(number: Any) -> Real:
    """The exact value of an int, a float, an MPFR number or decimal text such as "0.044715"."""
    if isinstance(number, Real):
        return number
    if isinstance(number, float | mpfr) and not gmpy2.is_regular(mpfr(number, 1)):
        return Real(float(number))
    return Real(mpq(number) or 0.0)


def between(low: Any, high: Any) -> Real:
    """The number that two MPFR bounds enclose; an exact one if they meet."""
    is_extreme = gmpy2.is_regular(high) and abs(gmpy2.get_exp(high)) > _LARGEST_EXACT_EXPONENT
    if (low == high and not is_extreme) or (gmpy2.is_nan(low) and gmpy2.is_nan(high)):
        return real(high)
    if gmpy2.is_nan(low) or gmpy2.is_nan(high):
        raise Undecided
    # The interval is open, so a zero at its end has the sign of the inside.
    return Real(mpfr(0) if low == 0 else low, mpfr("-0") if high == 0 else high)


def enclose(function: str, *arguments: Number) -> Real:
    """An MPFR function's value, where it is monotonic in each argument over that one's interval."""
    down, up = _rounding.get()
    corners: list[tuple[Any, ...]] = [()]
    for argument in arguments:
        low, high = real(argument).ends()
        corners = [
            (*corner, end) for corner in corners for end in ([low] if low == high else [low, high])
        ]
    lows = [getattr(down, function)(*corner) for corner in corners]
    highs = [getattr(up, function)(*corner) for corner in corners]
    if any(map(gmpy2.is_nan, lows)) and not all(map(gmpy2.is_nan, lows)):
        raise Undecided
    return between(min(lows), max(highs))


def enclose_wave(function: str, angle: Number) -> Real:
    """The sine or cosine, which moves no faster than its angle, though it is not monotonic."""
    low, high = real(angle).ends()
    if not low < high:
        return enclose(function, angle)
    if not (gmpy2.is_finite(low) and gmpy2.is_finite(high)):
        raise Undecided
    down, up = _rounding.get()
    wave: Real = enclose(function, low) + between(down.sub(low, high), up.sub(high, low))
    return wave


def enclose_erfinv(x: Real) -> Real:
    """The inverse of erf between 0 and 1. MPFR has none, so its erf confirms a root's bounds."""
    down, up = _rounding.get()
    low, high = x.ends()
    if not 0 < low <= high < 1:
        raise Undecided
    bits = 2 * down.precision + 64  # Near 1, erf is so flat that it needs twice the bits.
    with gmpy2.context(precision=bits):
        # Newton's steps rise to the root from a lower bound.
        root = step = gmpy2.sqrt(-gmpy2.log1p(-low * low) * gmpy2.const_pi()) / 2
        while abs(step) > gmpy2.div_2exp(root, down.precision):
            step = (low - gmpy2.erf(root)) * gmpy2.exp(root * root) * gmpy2.const_pi() ** 0.5 / 2
            root += step
        margin = gmpy2.div_2exp(root, 3 * down.precision // 4)
    below, above = down.sub(root, margin), up.add(root, margin)
    erf_below = gmpy2.context(precision=bits, round=gmpy2.RoundUp).erf(below)
    erf_above = gmpy2.context(precision=bits, round=gmpy2.RoundDown).erf(above)
    if not erf_below < low <= high < erf_above:
        raise Undecided
    return between(below, above)


def constant_pi() -> Real:
    """An interval around pi."""
    down, up = _rounding.get()
    return between(down.const_pi(), up.const_pi())
