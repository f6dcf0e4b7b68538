"""Ops that put elements in place by index, or combine those that meet there."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from opref._core import Schema
from opref.arrays import Array
from opref.cases.layouts import Data, Input, Layout, layouts_for

ARITHMETIC = "numeric|boolean"


@layouts_for("ScatterUpdate-3")
def scatter_update(_: Schema) -> Iterator[Layout]:
    yield Layout("rows", (7, 5), Data((2, 2), within=(0, 6)), (2, 2, 5), 0)
    yield Layout("columns", (3, 9), Input([8, 0, 3, 4]), (3, 4), [1])
    yield Layout("middle", (2, 6, 3), Input([[5], [1]]), (2, 2, 1, 3), -2)
    yield Layout("scalar_index", (2, 4, 3), Data((), within=(0, 3)), (2, 3), 1)
    yield Layout("shape", (4,), [2], (1,), 0)
    yield Layout("collisions", (3, 2), Data((7,), within=(0, 1)), (7, 2), 0)
    yield Layout("no_indices", (3, 2), Data((0,), within=(0, 2)), (0, 2), 0)
    yield Layout("empty_slices", (3, 0), Data((2,), within=(0, 2)), (2, 0), 0)


@layouts_for("ScatterElementsUpdate-3", "ScatterElementsUpdate-12")
def scatter_elements(op: Schema) -> Iterator[Layout]:
    def layout(
        name: str, data: tuple[int, ...], shape: tuple[int, ...], axis: int, **attributes: Any
    ) -> Layout:
        least = 0 if op.name.endswith("-3") else -data[axis]
        indices = Data(shape, within=(least, data[axis] - 1))
        return Layout(name, data, indices, shape, axis, **attributes)

    yield layout("columns", (3, 9), (3, 4), 1)
    yield layout("corner", (4, 5, 6), (2, 3, 4), -2)
    yield layout("collisions", (2, 3), (7, 3), 0)
    yield layout("no_indices", (2, 3), (2, 0), 1)
    if op.name.endswith("-3"):
        return
    for reduction in ["sum", "prod", "min", "max", "mean"]:
        types = "numeric" if reduction == "mean" else ARITHMETIC
        yield layout(reduction, (3, 5), (3, 8), 1, reduction=reduction).only(types).swept()
        alone = {"reduction": reduction, "use_init_val": False}
        yield layout(f"{reduction}_alone", (5, 3), (7, 2), 0, **alone).only(types)
    yield layout("histogram", (3,), (67,), 0, reduction="sum").only(ARITHMETIC)
    yield layout("messages", (300, 24), (2000, 24), 0, reduction="sum").large()


@layouts_for("ScatterNDUpdate-3", "ScatterNDUpdate-15")
def scatter_nd(op: Schema) -> Iterator[Layout]:
    yield Layout("rows", (7, 5), Data((2, 2, 1), within=(0, 6)), (2, 2, 5))
    yield Layout("elements", (3, 4, 5), Input([[2, 0, 4], [0, 3, 1], [1, 1, 0]]), (3,))
    yield Layout("one_element", (3, 4), Input([2, 1]), (1,))
    yield Layout("collisions", (2, 3, 4), Data((9, 2), within=(0, 1)), (9, 4))
    yield Layout("empty_tuple", (2, 3), Data((1, 0), within=(0, 1)), (1, 2, 3))
    yield Layout("no_tuples", (2, 3), Data((0, 1), within=(0, 1)), (0, 3))
    if op.name.endswith("-3"):
        return
    yield Layout("negative", (2, 7, 3), Input([[-1, -7], [1, -2], [-2, 6]]), (3, 3))
    for reduction in ["sum", "sub", "prod", "min", "max"]:
        indices = Data((7, 1), within=(-2, 2))
        yield Layout(reduction, (4, 5), indices, (7, 5), reduction=reduction).swept()
    yield Layout("histogram", (3, 4), Data((67, 2), within=(0, 2)), (67,), reduction="sum")
    indices = Data((2000, 1), within=(0, 299))
    yield Layout("messages", (300, 24), indices, (2000, 24), reduction="sum").large()


def _segments(rows: int, last: int) -> Data:
    def with_gaps(ids: Array) -> Array:
        return np.sort(np.where(ids % 3 == 1, ids - 1, ids))

    return Data((rows,), within=(0, last), adjust=with_gaps)


@layouts_for("SegmentMax-16")
def segment_max(_: Schema) -> Iterator[Layout]:
    yield Layout("rows", (9, 5), _segments(9, 3), 5, fill_mode="zero")
    yield Layout("lowest", (9, 2), _segments(9, 3), 4, fill_mode="lowest").swept()
    yield Layout("counted", (37,), _segments(37, 5), fill_mode="zero")
    yield Layout("first_empty", (3, 2, 2), [2, 2, 4], fill_mode="lowest")
    yield Layout("dropped", (7, 2), _segments(7, 5), 3, fill_mode="zero")
    yield Layout("count_at_run_time", (4, 3), [0, 0, 1, 2], Input(3), fill_mode="zero")
    yield Layout("no_rows", (0, 2), _segments(0, 1), 2, fill_mode="zero")
    yield Layout("empty_rows", (3, 0), _segments(3, 2), fill_mode="zero")
