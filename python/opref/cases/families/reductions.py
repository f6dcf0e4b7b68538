"""Reductions and pools."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from opref._core import Schema
from opref.arrays import Array
from opref.cases.families.products import dilated_layouts, window_layouts
from opref.cases.layouts import Data, Input, Layout, layouts_for

LONG = 17 * 17


def _each_decides(drawn: Array) -> Array:
    """Rows of `LONG` values near 1, in which each place in turn holds the greatest, then the least.

    In plain random data, some places of a long row never hold its extreme, and its product leaves
    the type's range.
    """
    row, place = np.divmod(np.arange(drawn.size).reshape(drawn.shape), LONG)
    extremes = np.where(row < LONG, 2, 0.5)
    values = np.where(place == row % LONG, extremes, 1 + drawn.astype(np.float64) / 64)
    return values.astype(drawn.dtype)


@layouts_for("ReduceSum-1", "ReduceMean-1", "ReduceProd-1", "ReduceMax-1", "ReduceMin-1")
def reduction(op: Schema) -> Iterator[Layout]:
    yield Layout("rows", (9, 19), [1])
    yield Layout("columns", (6, 19), [0], keep_dims=True).swept()
    yield Layout("long_rows", (2, 67), [1]).swept()
    yield Layout("spatial", (2, 3, 4, 5), [2, 3], keep_dims=True)
    yield Layout("middle_axis", (2, 7, 19), -2)
    yield Layout("alternate_axes", (3, 2, 4, 17), [2, 0])
    yield Layout("outer_and_inner", (3, 4, 17), [0, -1])
    yield Layout("short_rows", (5, 11, 3), [0, 2])
    yield Layout("small_blocks", (9, 3, 2), [1])
    yield Layout("all_axes", (3, 5, 11), [0, 1, 2])
    yield Layout("single", (3, 1, 2), [1])
    yield Layout("no_axes", (2, 3), [])
    yield Layout("scalar", (), [])
    yield Layout("scalar_with_axis", (), [-1])
    yield Layout("empty_slices", (2, 0), [1])
    yield Layout("no_slices", (0, 3), [1], keep_dims=True)
    yield Layout("feature_map", (1, 128, 14, 14), [2, 3], keep_dims=True).large()
    yield Layout("tokens", (128, 384), [-1]).large()
    if op.accuracy not in {"sum", "mean"}:
        yield Layout("each_decides", Data((2, LONG, LONG), adjust=_each_decides), [2]).large()
    if op.name == "ReduceProd-1":
        # Drawn integers give products that either fit a double or overflow.
        yield Layout("long_product", Input([2**31 + 1, 2**30 + 3]), [0]).only("i64")


def _few_reductions(data: Callable[[tuple[int, ...]], Data]) -> Iterator[Layout]:
    """Plugins share the walk over the axes among their reductions, so these need fewer layouts."""
    yield Layout("rows", data((9, 19)), [1])
    yield Layout("columns", data((6, 19)), [0], keep_dims=True)
    yield Layout("long_rows", data((4, 67)), -1)
    yield Layout("alternate_axes", data((3, 2, 4, 17)), [2, 0])
    yield Layout("all_axes", data((3, 5, 2)), [0, 1, 2], keep_dims=True)
    yield Layout("single", (3, 1, 2), [1])
    yield Layout("no_axes", (2, 3), [])
    yield Layout("scalar_with_axis", (), [-1])
    yield Layout("empty_slices", (2, 0), [1])
    yield Layout("feature_map", data((1, 128, 14, 14)), [2, 3], keep_dims=True).large()


@layouts_for("ReduceL1-4", "ReduceL2-4")
def norm(op: Schema) -> Iterator[Layout]:
    yield from _few_reductions(Data)
    if op.name == "ReduceL2-4":
        yield Layout("huge_squares", Input([[3e20, 4e20], [3e-30, 4e-30]]), [1]).only("f32|f64")


@layouts_for("ReduceLogicalAnd-1", "ReduceLogicalOr-1")
def logical(op: Schema) -> Iterator[Layout]:
    def rarely_decisive(drawn: Array) -> Array:
        """In plain random data, nearly every slice would give the same result."""
        decides = drawn & (
            np.arange(drawn.size).reshape(drawn.shape) % (drawn.size // 64 + 13) == 0
        )
        return np.asarray(decides ^ (op.name == "ReduceLogicalAnd-1"))

    yield from _few_reductions(lambda shape: Data(shape, adjust=rarely_decisive))
    diagonal = np.eye(67, dtype=bool) ^ (op.name == "ReduceLogicalAnd-1")
    yield Layout("each_decides", Input(diagonal.tolist()), [1])


def _pool_layouts(op: Schema, **common: Any) -> Iterator[Layout]:
    """Each list that the op has is spelled out, as in real models."""
    choices = {attribute.name: attribute.choices for attribute in op.attributes}

    def layout(name: str, shape: object, taps: tuple[int, ...], **given: Any) -> Layout:
        plain = {"strides": 1, "dilations": 1, "pads_begin": 0, "pads_end": 0}
        lists = {key: [value] * len(taps) for key, value in plain.items() if key in choices}
        suffix = "_exclude_pad" if common.get("exclude-pad") else ""
        return Layout(name + suffix, shape, kernel=list(taps), **(lists | given | common))

    dilated = dilated_layouts() if "dilations" in choices else []
    for name, extents, taps, attributes in [*window_layouts(), *dilated]:
        yield layout(name, (1, 2, *extents), taps, **attributes)
    halving = {"strides": [2, 2], "pads_begin": [1, 1], "pads_end": [1, 1]}
    for mode in choices["rounding_type"]:
        yield layout(mode, (2, 2, 6, 5), (3, 2), rounding_type=mode, **halving)
        same = {"strides": [4], "auto_pad": "same_upper"}
        yield layout(f"same_{mode}", (1, 2, 7), (2,), rounding_type=mode, **same)
    yield layout("only_padding", (1, 2, 2), (2,), pads_begin=[2], pads_end=[2]).swept()
    yield layout("no_batch", (0, 2, 3), (2,))
    yield layout("feature_map", (1, 32, 20, 38), (3, 3), **halving).large()
    is_mean = op.accuracy == "mean"
    planes = (1, 128, 17, 17) if is_mean else Data((2, LONG, 17, 17), adjust=_each_decides)
    yield layout("global", planes, (17, 17)).large()
    for axis in (2, -1, -3) if "axis" in choices else ():
        yield layout(f"axis_{axis}", (2, 2, 3, 4), (2, 2), axis=axis)


@layouts_for("MaxPool-1", "MaxPool-8", "MaxPool-14")
def max_pool(op: Schema) -> Iterator[Layout]:
    return _pool_layouts(op)


@layouts_for("AvgPool-1", "AvgPool-14", "AvgPool-16")
def avg_pool(op: Schema) -> Iterator[Layout]:
    for exclude_pad in (False, True):
        yield from _pool_layouts(op, **{"exclude-pad": exclude_pad})
