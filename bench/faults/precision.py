"""Faults in the types that a kernel works in, and in how it rounds to them."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from bench.faults import op_sets
from bench.faults.op_sets import ATTENTION, KERNELS, PRODUCTS, SOFTMAXES, named, taking, without
from bench.faults.plugin import Call, Fault, Kernel, only, only_in
from bench.faults.textbook import Textbook
from opref import _core
from opref.arrays import INTEGER_TYPES, REAL_TYPES, Array, element_type_of

TYPE_ATTRIBUTES = {"destination_type", "output_type"}
NEVER_ROUNDING = [
    *["Abs", "Negative", "Sign", "Floor", "Ceiling", "Round", "Mod", "GatherTree", "Unique"],
    "Histc",
]
"""The operands' type holds each exact result. Histc leaves any other count unspecified."""


def accumulating(rounded: Callable[[Array], Array]) -> Kernel:
    """A kernel that takes its terms in order, and rounds each partial result."""

    def running(ufunc: np.ufunc, terms: Array) -> Array:
        result = np.full(terms.shape[:-1], ufunc.identity, np.float64)
        for term in np.moveaxis(terms, -1, 0):
            result = rounded(np.asarray(ufunc(result, term)))
        return result

    return Textbook(fold=running)


def through(element_type: str, array: Array) -> Array:
    """The array after a round trip through another type."""
    return _core.convert(_core.convert(array, element_type), element_type_of(array))


def cut_to_f32(array: Array) -> Array:
    """f64 values without the bits that f32 lacks."""
    return (array.view(np.int64) & -(1 << 29)).view(np.float64)


def to_tf32(array: Array) -> Array:
    """f32 values rounded to 11 significant bits."""
    fraction, exponent = np.frexp(array)
    return np.ldexp(np.rint(fraction * 2048), exponent - 11)


def with_f32_operands(rounded: Callable[[Array], Array], call: Call) -> list[Array]:
    return call.misread([rounded(x) if x.dtype == np.float32 else x for x in call.inputs])


def toward_zero(call: Call) -> list[Array]:
    """Steps back wherever rounding to the nearest went away from zero."""
    if taking("f64", [call.op.name]):
        widest, retyped = np.dtype(np.float64), TYPE_ATTRIBUTES & call.op.attributes.keys()
    else:
        widest, retyped = np.dtype(np.float32), set()
    wide = [x.astype(widest) if element_type_of(x) in REAL_TYPES else x for x in call.inputs]
    exact = call.misread(wide, **dict.fromkeys(retyped, "f64"))
    return list(map(_stepped_back, call.right, exact))


def _stepped_back(nearest: Array, exact: Array) -> Array:
    bits = nearest.view(f"u{nearest.itemsize}")
    went_up = abs(nearest.astype(np.float64)) > abs(exact)
    return np.asarray(bits - went_up).view(nearest.dtype)


def series_exp(degree: int, x: Array) -> Array:
    """2^n times Taylor's polynomial of the rest."""
    x = np.clip(x, -800, 800)
    n = np.rint(np.nan_to_num(x) / math.log(2))
    coefficients = [1 / math.factorial(i) for i in range(degree, -1, -1)]
    return np.ldexp(np.polyval(coefficients, x - n * math.log(2)), n.astype(int))


def on_series(degree: int) -> Kernel:
    """The functions that are built on the exponential."""
    exp = partial(series_exp, degree)
    formulas = {
        "Exp": exp,
        "Sigmoid": lambda x: 1 / (1 + exp(-x)),
        "Tanh": lambda x: 1 - 2 / (1 + exp(2 * x)),
        "Swish": lambda x, beta=1: x / (1 + exp(-beta * x)),
    }

    def kernel(call: Call) -> list[Array]:
        if call.family not in formulas:
            return Textbook(exp=exp)(call)
        result = formulas[call.family](*(x.astype(np.float64) for x in call.inputs))
        return [np.asarray(result, np.float32)]

    return only_in("f32", kernel)


def is_index(call: Call, position: int) -> bool:
    ports = _core.find_op(call.op.name).inputs
    return ports[min(position, len(ports) - 1)].type_set == "index"


def integers_through(narrow: str, types: set[str] | frozenset[str], call: Call) -> list[Array]:
    """Data and results of these types pass through `narrow`. Axes and indices do not."""

    def narrowed(array: Array) -> Array:
        return through(narrow, array) if element_type_of(array) in types else array

    inputs = [x if is_index(call, i) else narrowed(x) for i, x in enumerate(call.inputs)]
    return list(map(narrowed, call.misread(inputs)))


def indices_through_i32(call: Call) -> list[Array]:
    return call.misread(
        [through("i32", x) if is_index(call, i) else x for i, x in enumerate(call.inputs)]
    )


def faults() -> Iterator[Fault]:
    sums = op_sets.of_accuracy("sum", "mean")
    accumulators = sums + SOFTMAXES + named("MVN", "ReduceProd")
    in_f16, in_f32 = (accumulating(partial(through, x)) for x in ("f16", "f32"))
    control = only_in("f32|f16", in_f32)
    for data in ("f32", "f16"):
        yield Fault("f16 accumulation", f"of {data}", accumulators, only_in(data, in_f16), control)

    kind = "f16 or tf32 operands"
    halved = partial(with_f32_operands, partial(through, "f16"))
    # NaN and the bits 0 and 1 survive any rounding, and nothing else becomes NaN.
    exposed = without(taking("f32", op_sets.ARITHMETIC), "IsNaN", "BinaryConvolution")
    yield Fault(kind, "f16", exposed, halved)
    tf32 = partial(with_f32_operands, to_tf32)
    yield Fault(kind, "tf32", PRODUCTS + ATTENTION, tf32)
    if_large = only(lambda call: call.inputs[0].size >= 4096, tf32)
    yield Fault(kind, "tf32 from 4096 elements on", PRODUCTS + ATTENTION, if_large)

    kind = "truncation"
    computing = taking("f32", op_sets.of_accuracy("exact", "function", "sum", "mean", "composite"))
    rounding = without(op_sets.giving("bf16", computing), *NEVER_ROUNDING)
    yield Fault(kind, "of bf16 results", rounding, only_in("bf16", toward_zero))
    # Other ops need not round correctly in f32, so that one ULP is no fault there.
    correctly_rounded = named("Add", "Subtract", "Multiply", "PReLU", "Convert")
    yield Fault(kind, "of f32 results", correctly_rounded, only_in("f32", toward_zero))
    yield Fault(
        kind, "of f32 partial sums", sums, only_in("f32", accumulating(cut_to_f32)), control
    )
    exponentials = named("Exp", "Sigmoid", "Tanh", "Swish") + SOFTMAXES
    yield Fault(kind, "of exp's series after x^4", exponentials, on_series(4), on_series(12))

    # These two leave the result unspecified for any integer beyond 1 in size.
    integer_ops = without(taking("i64", KERNELS), "Acos", "Asin")
    # These give the same result for every large integer of one sign.
    sensitive = without(integer_ops, "Erf", "Tanh", "Atan", "Atanh", "Sign", "NonZero")
    for real in ("f32", "f64"):
        kernel = partial(integers_through, real, INTEGER_TYPES)
        yield Fault("integers through float", real, sensitive, kernel)
    yield Fault("i64 as i32", "data", integer_ops, partial(integers_through, "i32", {"i64"}))
    unbounded = [*named("Slice", "StridedSlice"), "Gather-8"]
    yield Fault("i64 as i32", "indices", unbounded, indices_through_i32)
