"""Functions whose values are intervals at the working precision, or exact where they can be."""

from opref.spec.reals import Number, Real, constant_pi, enclose


def exp(x: Number) -> Real:
    """The exponential function."""
    return enclose("exp", x)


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


def tanh(x: Number) -> Real:
    """The hyperbolic tangent."""
    return enclose("tanh", x)


def erf(x: Number) -> Real:
    """The error function."""
    return enclose("erf", x)


def erfc(x: Number) -> Real:
    """1 - erf(x), without the cancellation."""
    return enclose("erfc", x)


def pi() -> Real:
    """The circle constant."""
    return constant_pi()
