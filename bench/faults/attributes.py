"""Faults in how a kernel reads its attributes, axes and indices."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from bench.faults.op_sets import ALL, REDUCTIONS, named
from bench.faults.plugin import Call, Fault, only
from opref import _core
from opref.arrays import Array

NEUTRAL = {
    "axis": 0,
    "begin_mask": [],
    "end_mask": [],
    "max": math.inf,
    "min": -math.inf,
    "normalize_variance": True,
    "special_zero": False,
}
"""What a kernel does that ignores a required attribute."""
UNCOUNTED = {"allow_axis_skip", "promote_unsafe", "eps", "stable"}
"""The first two change no result, and the others have faults of their own."""
SHAPE_BOUND = {
    "Col2Im": {"strides", "pads_end"},
    "DeformableConvolution": {"strides", "pads_end", "group", "deformable_group"},
    "GroupedMatMul": {"offsets"},
    "I420toBGR": {"v"},
    "I420toRGB": {"v"},
}
"""Wherever these attributes and inputs matter, the other operands are invalid without them."""
AXIS_NAMES = {"axis", "axes", "reduction_axes"}
INDEX_NAMES = {"indices", "start", "stop", "begin", "end"}


def ignoring(attribute: _core.Attribute, call: Call) -> list[Array]:
    value = NEUTRAL.get(attribute.name) if attribute.required else attribute.default
    if attribute.name == "strides":
        value = [1] * len(call.op.attributes["strides"])
    # Broadcast's default mode does not read `axes_mapping`.
    inputs = call.inputs[:2] if call.family == "Broadcast" else call.inputs
    outputs = call.misread(inputs, **{attribute.name: value})
    # An attribute may decide how many outputs there are.
    return [*outputs, *call.right[len(outputs) :]]


def last_of_ties(call: Call) -> list[Array]:
    """A TopK that ignores `stable`. The reference is stable anyway, so it gets reversed lines."""
    given, data = call.op.attributes, call.inputs[0]
    if given["sort"] != "value":
        return call.right
    values, indices = call.with_input(0, np.flip(data, given["axis"]))
    return [values, data.shape[given["axis"]] - 1 - indices]


def ignoring_input(position: int, call: Call) -> list[Array]:
    return call.misread(call.inputs[:position])


def misreading(names: set[str], wrong: Callable[[Any, Call], Any], call: Call) -> list[Array]:
    """Replaces the negative values of the inputs and attributes that have one of the names."""

    def misread(value: Any) -> Array:
        array = np.asarray(value)
        return np.where(array < 0, wrong(array, call), array).astype(array.dtype)

    ports = [port.name for port in _core.find_op(call.op.name).inputs]
    inputs = [
        misread(x) if ports[min(i, len(ports) - 1)] in names else x
        for i, x in enumerate(call.inputs)
    ]
    given = call.op.attributes
    return call.misread(inputs, **{x: misread(given[x]).tolist() for x in names & given.keys()})


def faults() -> Iterator[Fault]:
    kind = "ignored attribute"
    for op in ALL:
        schema = _core.find_op(op)
        uncounted = UNCOUNTED | SHAPE_BOUND.get(op.rpartition("-")[0], set())
        for attribute in schema.attributes:
            can_be_ignored = not attribute.required or attribute.name in {*NEUTRAL, "strides"}
            if can_be_ignored and len(attribute.choices) != 1 and attribute.name not in uncounted:
                yield Fault(kind, attribute.name, [op], partial(ignoring, attribute))
        for i, port in enumerate(schema.inputs):
            # Without `axes_mapping` there is no explicit broadcast to get wrong.
            if port.count == "optional" and port.name not in {"axes_mapping", *uncounted}:
                yield Fault(kind, f"input {port.name}", [op], partial(ignoring_input, i))
    if_stable = only(lambda call: call.op.attributes["stable"], last_of_ties)
    yield Fault(kind, "stable", ["TopK-11"], if_stable)

    kind = "negative axis or index"
    with_axes = [
        *REDUCTIONS,
        *named("Concat", "Split", "VariadicSplit", "Gather", "GatherElements", "Slice"),
        *named("Squeeze", "Unsqueeze", "LogSoftmax", "MVN"),
        *["SoftMax-8", "MaxPool-8", "MaxPool-14"],
    ]
    as_last = partial(misreading, AXIS_NAMES, lambda *_: -1)
    yield Fault(kind, "any such axis is the last", with_axes, as_last)
    unsigned = partial(misreading, AXIS_NAMES, lambda x, _: -x)
    yield Fault(kind, "an axis loses its sign", with_axes, unsigned)

    def from_data_rank(value: Array, call: Call) -> Array:
        return value + call.inputs[0].ndim

    by_data = partial(misreading, {"axes", "batch_dims"}, from_data_rank)
    yield Fault(
        kind, "counted by the data's rank", ["Unsqueeze-1", "Gather-7", "Gather-8"], by_data
    )
    # Earlier versions of Gather leave a negative index unspecified.
    indexing = ["Gather-8", *named("GatherElements", "Slice", "StridedSlice")]
    yield Fault(kind, "an index is 0", indexing, partial(misreading, INDEX_NAMES, lambda *_: 0))
    early = partial(misreading, INDEX_NAMES, lambda x, _: np.minimum(x, x - 1))
    yield Fault(kind, "an index is one too low", indexing, early)
