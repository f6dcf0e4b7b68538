"""Ops that order, group, bin or accumulate the elements of a line."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import Array
from opref.cases.layouts import Data, Input, Layout, layouts_for


def _few_values(drawn: Array) -> Array:
    """Only four of the drawn values, so that most elements tie."""
    picks = np.random.RandomState(drawn.size).randint(min(drawn.size, 4), size=drawn.shape)
    return drawn.ravel()[picks]


def _repeated_slices(axis: int) -> Callable[[Array], Array]:
    """Slices that repeat, and others that differ from those only in a few elements."""

    def adjust(drawn: Array) -> Array:
        extent = drawn.shape[axis]
        return np.asarray(_few_values(drawn).take(np.arange(extent) ** 2 % extent, axis))

    return adjust


def _finite(drawn: Array) -> Array:
    result = drawn.copy()
    result[~np.isfinite(_core.convert(drawn, "f64"))] = np.zeros((), drawn.dtype)
    return result


def _ascending(drawn: Array) -> Array:
    """Sorted along the last axis, without NaN, which would leave every result unspecified."""
    numbers = drawn.copy()
    numbers[np.isnan(_core.convert(drawn, "f64"))] = np.zeros((), drawn.dtype)
    keys = numbers if numbers.dtype.kind in "iu" else _core.convert(numbers, "f64")
    return np.take_along_axis(numbers, np.argsort(keys, kind="stable"), -1)


def _sorted(*shape: int) -> Data:
    return Data(shape, adjust=_ascending)


@layouts_for("TopK-1", "TopK-3", "TopK-11")
def top_k(op: Schema) -> Iterator[Layout]:
    def layout(name: str, data: object, k: object, axis: int, how: str, **more: Any) -> Layout:
        mode, sort = how.split()
        return Layout(name, data, k, axis=axis, mode=mode, sort=sort, **more)

    tied = Data((3, 37), adjust=_few_values)
    yield layout("rows", (3, 19), 5, 1, "max value")
    yield layout("columns", (7, 19), 3, 0, "min index")
    yield layout("unsorted", (2, 9, 3), 4, -2, "max none")
    yield layout("scores", (16, 1000), 5, -1, "max value").large()
    if op.name != "TopK-11":
        return
    yield layout("arg_min", (2, 5, 17), 1, 1, "min value")
    yield layout("whole_axis", (2, 33), 33, -1, "min value")
    yield layout("given_k", (2, 19), Input(3), 1, "max index")
    yield layout("ties", tied, 14, 1, "max value")
    yield layout("stable", tied, 26, 1, "max value", stable=True)
    yield layout("stable_by_index", tied, 14, 1, "min index", stable=True)
    yield layout("no_lines", (0, 3), 2, 1, "max value")
    yield layout("proposals", (2, 3000), 300, 1, "max value", stable=True).large()


@layouts_for("Unique-10")
def unique(_: Schema) -> Iterator[Layout]:
    yield Layout("elements", (3, 11))
    yield Layout("repeats", Data((37,), adjust=_few_values))
    yield Layout("in_order", Data((2, 19), adjust=_few_values), sorted=False)
    yield Layout("rows", Data((11, 2), adjust=_repeated_slices(0)), 0)
    yield Layout("middle_axis", Data((2, 7, 3), adjust=_repeated_slices(1)), [-2])
    yield Layout("columns_in_order", Data((2, 11), adjust=_repeated_slices(1)), 1, sorted=False)
    yield Layout("axis_of_vector", Data((9,), adjust=_few_values), 0).swept()
    yield Layout("scalar", ())
    yield Layout("empty", (2, 0))
    yield Layout("tokens", (8, 500)).large()


@layouts_for("SearchSorted-15")
def search_sorted(_: Schema) -> Iterator[Layout]:
    yield Layout("shared", _sorted(13), (2, 9))
    yield Layout("batched", _sorted(2, 3, 8), (2, 3, 5), right_mode=True)
    runs, hits = Input([0, 1, 1, 1, 3, 3, 4]), Input([0, 1, 2, 3, 4, 6])
    yield Layout("first_of_equals", runs, hits)
    yield Layout("last_of_equals", runs, hits, right_mode=True)
    yield Layout("scalar", _sorted(1), ())
    yield Layout("empty_sequence", (2, 0), (2, 3))
    yield Layout("no_values", _sorted(3), (0,))
    yield Layout("samples", _sorted(16, 257), (16, 500)).large()


@layouts_for("Bucketize-3")
def bucketize(_: Schema) -> Iterator[Layout]:
    yield Layout("matrix", (3, 11), _sorted(5))
    yield Layout("left_bound", (2, 3, 5), _sorted(8), with_right_bound=False)
    hits, boundaries = Input([0, 1, 2, 3, 4, 6]), Input([1, 3, 4])
    yield Layout("on_right_bounds", hits, boundaries)
    yield Layout("on_left_bounds", hits, boundaries, with_right_bound=False)
    neighbours = Input([2**53 - 1, 2**53, 2**53 + 1]), Input([2**53])
    yield Layout("large_neighbours", *neighbours).only("i64").typed(T_BOUNDARIES="i64")
    yield Layout("scalar", (), _sorted(1))
    yield Layout("no_boundaries", (5,), (0,))
    yield Layout("empty", (2, 0), _sorted(3))
    yield Layout("features", (64, 200), _sorted(100)).large()


@layouts_for("Histc-17")
def histc(_: Schema) -> Iterator[Layout]:
    yield Layout("given_range", (5, 13), bins=8, min=-2, max=2)
    yield Layout(
        "own_range", Data((67,), adjust=_finite), bins=7, preserve_input_type=False
    ).swept()
    yield Layout("equal_bounds", Data((3, 9), adjust=_finite), bins=4, min=1, max=1)
    yield Layout("inexact_bounds", (41,), bins=3, min=-0.7, max=3.1)
    yield Layout("on_edges", Input([0, 1, 2, 2, 3, 4, 6]), bins=4, min=0, max=4)
    yield Layout("many_bins", Data((67,), adjust=_finite), bins=19)
    yield Layout("one_value", Input([3, 3, 3]), bins=4)
    yield Layout("scalar", Data((), adjust=_finite), bins=5)
    yield Layout("empty", (2, 0), bins=3)
    yield Layout("image", (3, 64, 64), min=-4, max=4, preserve_input_type=False).large()


@layouts_for("CumSum-3")
def cum_sum(_: Schema) -> Iterator[Layout]:
    yield Layout("rows", (3, 19), 1)
    yield Layout("columns", (6, 19), 0, exclusive=True)
    yield Layout("reverse", (2, 7, 3), -2, reverse=True)
    yield Layout("exclusive_reverse", (2, 37), -1, exclusive=True, reverse=True)
    yield Layout("no_axis", (5, 2))
    yield Layout("single", (3, 1), 1, exclusive=True)
    yield Layout("empty", (2, 0), 1)
    yield Layout("positions", Data((2, 1000), adjust=np.ones_like), 1).large()
    yield Layout("tokens", (32, 384), -1).large()
