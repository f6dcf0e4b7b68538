"""Functions whose values are intervals at the working precision, or exact where they can be."""

from opref.spec.element_types import ElementType
from opref.spec.prelude.numbers import floor, is_nan
from opref.spec.reals import Number, Real, constant_pi, enclose, enclose_erfinv, enclose_wave, real


def exp(x: Number) -> Real:
    """The exponential function."""
    return enclose("exp", x)


def expm1(x: Number) -> Real:
    """e^x - 1, without the cancellation."""
    return enclose("expm1", x)


def log(x: Number) -> Real:
    """The natural logarithm; NaN below zero."""
    return enclose("log", x)


def log1p(x: Number) -> Real:
    """ln(1 + x), without the cancellation."""
    return enclose("log1p", x)


def sqrt(x: Number) -> Real:
    """The square root; NaN below zero."""
    return enclose("sqrt", x)


def power(base: Number, exponent: Number) -> Real:
    """IEEE 754's pow, special cases included."""
    return enclose("pow", base, exponent)


def sin(x: Number) -> Real:
    """The sine."""
    return enclose_wave("sin", x)


def cos(x: Number) -> Real:
    """The cosine."""
    return enclose_wave("cos", x)


def tan(x: Number) -> Real:
    """The tangent."""
    quotient: Real = sin(x) / cos(x)
    return quotient


def asin(x: Number) -> Real:
    """The inverse sine; NaN beyond -1 and 1."""
    return enclose("asin", x)


def acos(x: Number) -> Real:
    """The inverse cosine; NaN beyond -1 and 1."""
    return enclose("acos", x)


def atan(x: Number) -> Real:
    """The inverse tangent."""
    return enclose("atan", x)


def sinh(x: Number) -> Real:
    """The hyperbolic sine."""
    return enclose("sinh", x)


def cosh(x: Number) -> Real:
    """The hyperbolic cosine."""
    # It is monotonic on either side of zero.
    return enclose("cosh", x if real(x).stand_in() > 0 else -real(x))


def tanh(x: Number) -> Real:
    """The hyperbolic tangent."""
    return enclose("tanh", x)


def asinh(x: Number) -> Real:
    """The inverse hyperbolic sine."""
    return enclose("asinh", x)


def acosh(x: Number) -> Real:
    """The inverse hyperbolic cosine; NaN below 1."""
    return enclose("acosh", x)


def atanh(x: Number) -> Real:
    """The inverse hyperbolic tangent; NaN beyond -1 and 1."""
    return enclose("atanh", x)


def erf(x: Number) -> Real:
    """The error function."""
    return enclose("erf", x)


def erfc(x: Number) -> Real:
    """1 - erf(x), without the cancellation."""
    return enclose("erfc", x)


def erfinv(x: Number) -> Real:
    """The inverse of the error function; NaN beyond -1 and 1."""
    size = abs(real(x))
    if not 0 < size < 1:
        return atanh(x)  # It has the same zeros, poles and domain.
    return enclose_erfinv(size) if x > 0 else -enclose_erfinv(size)


def nearest_in(y: Real, element_type: ElementType) -> Number:
    """The value of an integer type that is nearest to a function's result; 0 for NaN."""
    if is_nan(y):
        return 0
    # An interval may reach to infinity, and then has no floor.
    if y > element_type.highest:
        return element_type.highest
    if y < element_type.lowest:
        return element_type.lowest
    return floor(y + real("0.5"))


def pi() -> Real:
    """The circle constant."""
    return constant_pi()
