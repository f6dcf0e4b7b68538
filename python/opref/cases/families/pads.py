"""Ops that read beyond the ends of an axis."""

from collections.abc import Iterator
from functools import partial

from opref._core import Schema
from opref.cases.layouts import Data, Input, Layout, layouts_for

BEFORE_WINDOWS = ["zeros_1d", "zeros_2d", "value_2d", "reflect_2d"]
"""The layouts of Pad that a plugin may be tempted to fold into a window's own padding."""


@layouts_for("Pad-1", "Pad-12")
def pads(op: Schema) -> Iterator[Layout]:
    constant, edge, reflect, symmetric = (
        partial(Layout, pad_mode=mode) for mode in ("constant", "edge", "reflect", "symmetric")
    )
    value = Data((), is_constant=True)
    yield constant("value_2d", (1, 3, 5, 7), [0, 0, 1, 2], [0, 0, 2, 1], value)
    yield constant("zeros_1d", (2, 3, 7), [0, 0, 1], [0, 0, 1])
    yield edge("edge", (2, 3, 4), [1, 0, 5], [0, 4, 1])
    yield reflect("reflect_2d", (1, 3, 4, 6), [0, 0, 3, 1], [0, 0, 1, 5])
    yield symmetric("symmetric", (3, 4, 2), [3, 1, 0], [1, 4, 0])
    yield edge("long_rows", (2, 33), [0, 1], [0, 3])
    if op.name == "Pad-1":
        return
    yield constant("zeros_2d", (2, 3, 6, 5), [0, 0, 1, 1], [0, 0, 1, 1]).swept()
    yield constant("channels", (1, 5, 2, 3), [1, 3, 0, 0], [0, 9, 0, 0], 7)
    yield constant("empty", (2, 0), [0, 2], [1, 1], value)
    yield constant("run_time", (3, 4), Input([1, 2]), Input([2, 0]))
    yield constant("run_time_value", (3, 4), [1, 0], [0, 2], Input(7))
    yield constant("crop", (4, 5), [-1, 2], [-1, -3], value)
    yield constant("crop_into_padding", (2, 3), [0, -4], [0, 3], value)
    yield constant("crop_all", (2, 3), [0, -1], [1, -2])
    yield edge("crop_edge", (3, 4), [-2, 2], [1, -5])
    yield reflect("crop_reflect", (3, 4), [2, -1], [-1, 3])
    yield symmetric("crop_symmetric", (3, 4), [2, -5], [-2, 4])
    yield reflect("feature_map", (1, 40, 28, 30), [0, 0, 3, 3], [0, 0, 3, 3]).large()


@layouts_for("ExtractImagePatches-3")
def patches(_: Schema) -> Iterator[Layout]:
    def layout(name: str, shape: tuple[int, ...], *pairs: list[int], auto_pad: str) -> Layout:
        lists = dict(zip(["sizes", "strides", "rates"], pairs, strict=True))
        return Layout(name, shape, **lists, auto_pad=auto_pad)

    yield layout("same_upper", (1, 2, 4, 5), [2, 3], [1, 2], [1, 1], auto_pad="same_upper")
    yield layout("same_lower", (2, 2, 5, 4), [2, 2], [2, 1], [1, 3], auto_pad="same_lower")
    yield layout("valid", (2, 3, 6, 7), [3, 2], [2, 3], [1, 2], auto_pad="valid")
    yield layout("long_rows", (1, 1, 2, 37), [1, 3], [1, 1], [1, 1], auto_pad="same_upper")
    yield layout("gaps", (1, 2, 7, 8), [1, 2], [4, 5], [1, 1], auto_pad="same_lower")
    yield layout("beyond_image", (1, 2, 2, 3), [4, 3], [1, 1], [1, 4], auto_pad="same_upper")
    yield layout("no_window", (1, 2, 2, 3), [3, 2], [1, 1], [1, 1], auto_pad="valid")
