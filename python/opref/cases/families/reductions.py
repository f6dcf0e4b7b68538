"""Reductions and pools."""

from collections.abc import Iterator
from typing import Any

from opref._core import Schema
from opref.cases.families.products import dilated_layouts, window_layouts
from opref.cases.layouts import Layout, layouts_for


@layouts_for("ReduceSum-1", "ReduceMean-1", "ReduceProd-1", "ReduceMax-1", "ReduceMin-1")
def reduction(_: Schema) -> Iterator[Layout]:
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
    yield Layout("empty_slices", (2, 0), [1])
    yield Layout("no_slices", (0, 3), [1], keep_dims=True)
    yield Layout("feature_map", (1, 128, 14, 14), [2, 3], keep_dims=True).large()
    yield Layout("tokens", (128, 384), [-1]).large()


def _pool_layouts(op: Schema, **common: Any) -> Iterator[Layout]:
    """Each list that the op has is spelled out, as in real models."""
    choices = {attribute.name: attribute.choices for attribute in op.attributes}

    def layout(name: str, shape: tuple[int, ...], taps: tuple[int, ...], **given: Any) -> Layout:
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
    yield layout("feature_map", (1, 32, 28, 28), (3, 3), **halving).large()
    for axis in (1, 2, -1) if "axis" in choices else ():
        yield layout(f"axis_{axis}", (2, 2, 3, 4), (2, 2), axis=axis)


@layouts_for("MaxPool-1", "MaxPool-8", "MaxPool-14")
def max_pool(op: Schema) -> Iterator[Layout]:
    return _pool_layouts(op)


@layouts_for("AvgPool-1", "AvgPool-14", "AvgPool-16")
def avg_pool(op: Schema) -> Iterator[Layout]:
    for exclude_pad in (False, True):
        yield from _pool_layouts(op, **{"exclude-pad": exclude_pad})
