"""Element-wise ops on several operands that need more than their signature suggests."""

from collections.abc import Iterator
from dataclasses import replace

from opref._core import Schema
from opref.arrays import INTEGER_TYPES, Array, element_type_of
from opref.cases.layouts import Data, Layout, elementwise_layouts, layouts_for


def without_integer_zeros(array: Array) -> Array:
    """Divisors for which every quotient is defined."""
    result = array.copy()
    if element_type_of(array) in INTEGER_TYPES:
        result[result == 0] = 1
    return result


@layouts_for("Divide-1")
def divide(op: Schema) -> Iterator[Layout]:
    for layout in elementwise_layouts(op):
        divisor = layout.operands[1]
        assert isinstance(divisor, Data)
        layout.operands[1] = replace(divisor, adjust=without_integer_zeros)
        yield layout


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
