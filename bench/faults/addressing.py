"""Faults in where a kernel reads and writes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bench.faults import op_sets
from bench.faults.arithmetic import LANES
from bench.faults.op_sets import ALL, ATTENTION, CONVOLUTIONS, KERNELS, WINDOWS, named, without
from bench.faults.plugin import Call, Fault, only, only_in
from bench.faults.windows import axes_of
from opref.arrays import Array


def shifted_window(shift: int, call: Call) -> list[Array]:
    """Moves padding from the start of the last axis to its end."""
    axes = axes_of(call)
    begin, end = [x.pad_begin for x in axes], [x.pad_end for x in axes]
    if begin[-1] > 0:
        begin[-1] -= shift
        end[-1] += shift
    return call.misread(auto_pad="explicit", pads_begin=begin, pads_end=end)


def lower_as_upper(call: Call) -> list[Array]:
    is_lower = call.op.attributes["auto_pad"] == "same_lower"
    return call.misread(auto_pad="same_upper") if is_lower else call.right


def short_tail(call: Call) -> list[Array]:
    """Where whole vectors leave a tail in a row, its last element stays zero."""
    outputs = [x.copy() for x in call.right]
    for output in outputs:
        if output.ndim and output.shape[-1] > LANES and output.shape[-1] % LANES:
            output[..., -1] = np.zeros((), output.dtype)
    return outputs


def untransposed(array: Array) -> Array:
    """What a kernel sees that takes the last two axes to lie the other way round in memory."""
    if array.ndim < 2:
        return array
    return array.reshape(*array.shape[:-2], *array.shape[:-3:-1]).swapaxes(-1, -2)


def lost_flag(position: int, call: Call) -> list[Array]:
    is_set = call.op.attributes[["transpose_a", "transpose_b"][position]]
    return call.with_input(position, untransposed(call.inputs[position])) if is_set else call.right


def copied(call: Call) -> list[Array]:
    return [call.inputs[0].reshape(call.right[0].shape)]


def first_shapes(call: Call) -> list[Array]:
    """Reads the inputs in the first call's shapes, and fills outputs of the right ones."""
    first = call.earlier[0].inputs
    outputs = call.misread([_refilled(x, old) for x, old in zip(call.inputs, first, strict=True)])
    return [_refilled(x, right) for x, right in zip(outputs, call.right, strict=True)]


def largest_shapes(call: Call) -> list[Array]:
    """Outputs grow when they must, but never shrink."""
    history = zip(call.right, *(x.right for x in call.earlier), strict=True)
    return [_refilled(outputs[0], max(outputs, key=np.size)) for outputs in history]


def _refilled(array: Array, like: Array) -> Array:
    return np.resize(array, like.shape)


def faults() -> Iterator[Fault]:
    kind = "padding off by one"
    shifted, unshifted = partial(shifted_window, 1), partial(shifted_window, 0)
    yield Fault(kind, "on the last axis", WINDOWS, shifted, unshifted)
    yield Fault(kind, "same_lower's odd cell", WINDOWS, lower_as_upper)

    kind = "wrong vector tail"
    # The last axis of an image holds one pixel, which never fills a vector.
    with_rows = without(KERNELS, *op_sets.COLOR_CONVERSIONS)
    yield Fault(kind, "a row's last element", with_rows, short_tail)
    float_results = op_sets.giving("f16", with_rows)
    yield Fault(kind, "the same in 16 bits", float_results, only_in("f16|bf16", short_tail))

    yield Fault("all zeros", "every output", ALL, lambda call: list(map(np.zeros_like, call.right)))

    kind = "lost transpose"
    for i, name in enumerate("ab"):
        lost = partial(lost_flag, i)
        batched = only(lambda call, i=i: call.inputs[i].ndim > 2, lost)
        square = only(lambda call, i=i: len(set(call.inputs[i].shape[-2:])) == 1, lost)
        yield Fault(kind, f"of {name}", named("MatMul"), lost)
        yield Fault(kind, f"of a batched {name}", named("MatMul"), batched)
        yield Fault(kind, f"of a square {name}", named("MatMul"), square)
    yield Fault(kind, "a plain copy", named("Transpose"), copied)
    if_alike = only(lambda call: call.inputs[0].shape == call.right[0].shape, copied)
    yield Fault(kind, "a copy if the shape stays", named("Transpose"), if_alike)
    yield Fault(
        kind,
        "of the keys or filters",
        ATTENTION + CONVOLUTIONS,
        lambda call: call.with_input(1, untransposed(call.inputs[1])),
    )
    yield Fault(
        kind,
        "of the positions",
        named("NonZero"),
        lambda call: [call.right[0].T.reshape(call.right[0].shape)],
    )

    kind = "stale shape"
    stale = only(lambda call: bool(call.earlier), first_shapes)
    yield Fault(kind, "inputs keep their first shape", without(ALL, "Range"), stale)
    # The size of these outputs is a rank or an attribute.
    resizing = without(ALL, "ShapeOf", "Histc")
    yield Fault(kind, "outputs never shrink", resizing, largest_shapes)
