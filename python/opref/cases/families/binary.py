"""Element-wise ops on several operands that need more than their signature suggests."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import INTEGER_TYPES, Array, element_type_of
from opref.cases.layouts import Data, Layout, elementwise_layouts, layouts_for


def without_integer_zeros(array: Array) -> Array:
    """Divisors for which every quotient is defined."""
    result = array.copy()
    if element_type_of(array) in INTEGER_TYPES:
        result[result == 0] = 1
    return result


def mostly_within_the_bits(array: Array) -> Array:
    """Counts of places. Every ninth stays as it was drawn, and so may have no specified result."""
    element_type = element_type_of(array)
    bits = int(element_type[1:])
    counts = _core.convert(array, "u64").reshape(-1) % np.uint64(bits)
    result = _core.convert(counts, element_type)
    result[8::9] = array.reshape(-1)[8::9]
    return result.reshape(array.shape)


def with_second_operand(op: Schema, adjust: Callable[[Array], Array]) -> Iterator[Layout]:
    """The layouts that the signature suggests, with that operand mended."""
    for layout in elementwise_layouts(op):
        second = layout.operands[1]
        assert isinstance(second, Data)
        layout.operands[1] = replace(second, adjust=adjust)
        yield layout


@layouts_for("Divide-1")
def divide(op: Schema) -> Iterator[Layout]:
    yield from with_second_operand(op, without_integer_zeros)


@layouts_for("Mod-1", "FloorMod-1")
def mod(op: Schema) -> Iterator[Layout]:
    yield from with_second_operand(op, without_integer_zeros)
    yield Layout("small_divisors", (25, 1), [1, 2, 3, -4, -7])


@layouts_for("BitwiseLeftShift-15", "BitwiseRightShift-15")
def shift(op: Schema) -> Iterator[Layout]:
    yield from with_second_operand(op, mostly_within_the_bits)
    yield Layout("nibble", (67,), 4).only("index").swept()


@layouts_for("Xor-1")
def xor(op: Schema) -> Iterator[Layout]:
    """LogicalXor has the full set."""
    names = {"pairs", "feature_map", "no_broadcast", "pdpd_0", "pdpd_1"}
    yield from (x for x in elementwise_layouts(op) if x.name in names)


@layouts_for("Select-1")
def select(op: Schema) -> Iterator[Layout]:
    yield Layout("same_shape", (67,), (67,), (67,))
    yield from elementwise_layouts(op)
    yield Layout("mask", (2, 1, 5, 5), (2, 3, 5, 5), ()).swept()
    yield Layout("scalar_choices", (3, 7), (), ())
    yield Layout("three_ways", (2, 1, 1), (3, 1), (4,))
    yield Layout(
        "pdpd_condition", (3,), (2, 3, 4), (3, 4), auto_broadcast="pdpd", auto_broadcast_axis=1
    )
