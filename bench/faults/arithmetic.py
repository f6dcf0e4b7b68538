"""Faults in a formula: its terms, its divisor, its epsilon or its function."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from bench.faults.op_sets import PRODUCTS, REDUCTIONS, SOFTMAXES, WINDOWS, named
from bench.faults.plugin import Call, Fault, Kernel, only_in
from bench.faults.textbook import Textbook, fold
from opref import ops
from opref.arrays import Array

LANES = 16
BLOCK = 256
MVN = named("MVN")
FOLDING = list(dict.fromkeys(PRODUCTS + WINDOWS + REDUCTIONS + SOFTMAXES + MVN))
RIGHT = Textbook()


def dropping(lost: Callable[[int], slice]) -> Kernel:
    """A kernel that loses the terms which `lost` picks, given their count."""

    def partial_fold(ufunc: np.ufunc, terms: Array) -> Array:
        return fold(ufunc, np.delete(terms, lost(terms.shape[-1]), axis=-1))

    return Textbook(fold=partial_fold)


def tanh_gelu(call: Call) -> list[Array]:
    return [ops.gelu(call.inputs[0], approximation_mode="tanh")]


def exp_in_f32(x: Array) -> Array:
    """The exponential, with f32's range."""
    return np.exp(x).astype(np.float32).astype(np.float64)


def faults() -> Iterator[Fault]:
    last = dropping(lambda count: slice(max(count - 1, 1), None))
    yield Fault("dropped term", "the last of several", FOLDING, last, RIGHT)
    seam = dropping(lambda _: slice(BLOCK, BLOCK + 1))
    yield Fault("dropped term", f"the one after the first {BLOCK}", FOLDING, seam, RIGHT)
    tail = dropping(lambda count: slice(max(count - count % LANES, LANES), None))
    yield Fault("wrong vector tail", "terms after the last whole vector", FOLDING, tail, RIGHT)

    yield Fault("tanh for erf Gelu", "in every type", named("Gelu"), tanh_gelu)
    yield Fault("tanh for erf Gelu", "in 16 bits", named("Gelu"), only_in("f16|bf16", tanh_gelu))

    kind = "wrong epsilon"
    yield Fault(kind, "always 1e-5", MVN, lambda call: call.misread(eps=1e-5))
    yield Fault(kind, "always 1e-9", MVN, lambda call: call.misread(eps=1e-9))
    yield Fault(kind, "a tenth", MVN, lambda x: x.misread(eps=x.op.attributes["eps"] / 10))
    for mode in ("inside_sqrt", "outside_sqrt"):
        yield Fault(kind, mode, ["MVN-6"], lambda call, mode=mode: call.misread(eps_mode=mode))

    unbiased = Textbook(variance_divisor=lambda count: max(count - 1, 1))
    yield Fault("variance over K-1", "in every slice", MVN, unbiased, RIGHT)

    kind = "padding counted"
    counted = {"exclude-pad": False}
    yield Fault(kind, "despite exclude-pad", named("AvgPool"), lambda x: x.misread(**counted))
    padded = Textbook(mean_divisor=lambda n: math.ceil(n / LANES) * LANES if n > LANES else n)
    yield Fault(kind, "the last vector's spare lanes", named("ReduceMean") + MVN, padded, RIGHT)
    yield Fault(kind, "as zeros in a maximum", named("MaxPool"), Textbook(max_padding=0), RIGHT)

    shifts: dict[str, Callable[[Array], Array]] = {
        "nothing is subtracted": np.zeros_like,
        "the maximum starts at 0": lambda x: x.max(-1, keepdims=True, initial=0),
        "one maximum for all rows": np.max,
    }
    control = Textbook(exp=exp_in_f32)
    for variant, shift in shifts.items():
        kernel = Textbook(exp=exp_in_f32, shift=shift)
        yield Fault("softmax without its maximum", variant, SOFTMAXES, kernel, control)
