"""Matrix products and convolutions."""

import itertools
from collections.abc import Iterator

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import REAL_TYPES, Array, element_type_of
from opref.cases.layouts import Data, Layout, layouts_for


@layouts_for("MatMul-1")
def matmul(_: Schema) -> Iterator[Layout]:
    yield Layout("matrices", (5, 8), (8, 11))
    yield Layout("vector_matrix", (12,), (12, 19)).swept()
    for a, b in itertools.product([False, True], repeat=2):
        shapes = (6, 9)[:: -1 if a else 1], (9, 27)[:: -1 if b else 1]
        yield Layout(f"transpose_{a:d}{b:d}", *shapes, transpose_a=a, transpose_b=b)
    yield Layout("matrix_vector", (7, 12), (12,), transpose_b=True)
    yield Layout("transposed_vector", (12, 7), (12,), transpose_a=True)
    yield Layout("vectors", (35,), (35,), transpose_a=True)
    yield Layout("row_by_rows", (1, 21), (5, 21), transpose_b=True)
    yield Layout("batch", (2, 1, 4, 3), (3, 3, 5))
    yield Layout("squares", (2, 4, 4), (2, 4, 4), transpose_a=True, transpose_b=True)
    yield Layout("shared_right", (2, 3, 4), (1, 1, 4, 5))
    yield Layout("batch_vector", (4,), (2, 4, 3))
    yield Layout("one_term", (5, 1), (1, 9))
    yield Layout("long_sum", (4, 400), (400, 2))
    yield Layout("no_terms", (2, 0), (0, 3))
    yield Layout("no_batch", (0, 1, 2), (0, 2, 1))
    yield Layout("linear", (1, 33, 768), (130, 768), transpose_b=True).large()
    yield Layout("heads", (4, 64, 48), (4, 48, 64)).large()


def window_layouts() -> Iterator[tuple[str, tuple[int, ...], tuple[int, ...], dict[str, object]]]:
    """A name, spatial extents, taps and attributes for each way that a window can slide."""
    yield "padded", (5, 6), (3, 3), {"pads_begin": [1, 1], "pads_end": [1, 1]}
    yield "pointwise", (3, 5), (1, 1), {}
    yield "strided", (7, 8), (3, 2), {"strides": [2, 3], "pads_begin": [1, 0], "pads_end": [0, 1]}
    yield "skipping", (6, 7), (1, 2), {"strides": [2, 3]}
    yield "whole", (3, 4), (3, 4), {}
    yield "line", (21,), (4,), {"strides": [2], "pads_begin": [2], "pads_end": [1]}
    yield (
        "volume",
        (3, 4, 4),
        (2, 3, 2),
        {"strides": [1, 2, 1], "pads_begin": [1, 1, 0], "pads_end": [0, 1, 1]},
    )
    for mode in ("same_upper", "same_lower", "valid"):
        ignored = {"pads_begin": [1, 1], "pads_end": [1, 1]}
        yield mode, (5, 6), (2, 3), {"strides": [2, 2], "auto_pad": mode, **ignored}


def dilated_layouts() -> Iterator[tuple[str, tuple[int, ...], tuple[int, ...], dict[str, object]]]:
    """The same for windows with gaps."""
    yield "dilated", (8, 7), (3, 2), {"dilations": [2, 3], "pads_begin": [1, 2], "pads_end": [2, 0]}
    yield "dilated_strided", (11, 5), (3, 2), {"dilations": [3, 2], "strides": [2, 2]}
    yield "dilated_same", (5, 4), (2, 2), {"dilations": [3, 2], "auto_pad": "same_lower"}
    yield "far_apart", (42,), (2,), {"dilations": [40]}


@layouts_for("Convolution-1")
def convolution(_: Schema) -> Iterator[Layout]:
    for name, extents, taps, attributes in [*window_layouts(), *dilated_layouts()]:
        yield Layout(name, (1, 2, *extents), (4, 2, *taps), **attributes)
    yield Layout("batch", (2, 3, 4, 4), (2, 3, 2, 2))
    yield Layout("only_padding", (1, 1, 2), (4, 1, 2), pads_begin=[3], pads_end=[3])
    yield Layout("cropped", (1, 2, 6, 5), (2, 2, 2, 2), pads_begin=[-1, 0], pads_end=[0, -2])
    yield Layout("no_channels", (1, 0, 3), (2, 0, 2))
    yield Layout("no_batch", (0, 2, 3), (2, 2, 2))
    padded = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    yield Layout("block", (1, 32, 14, 14), (48, 32, 3, 3), **padded).large()
    yield Layout("projection", (1, 96, 14, 14), (24, 96, 1, 1)).large()
    yield Layout("stem", (1, 3, 56, 56), (16, 3, 7, 7), strides=[2, 2], **padded).large()


@layouts_for("GroupConvolution-1")
def group_convolution(_: Schema) -> Iterator[Layout]:
    for name, extents, taps, attributes in [*window_layouts(), *dilated_layouts()]:
        yield Layout(name, (1, 4, *extents), (2, 2, 2, *taps), **attributes)
    padded = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    yield Layout("depthwise", (1, 5, 4, 5), (5, 1, 1, 3, 3), **padded).swept()
    yield Layout("depthwise_strided", (2, 3, 6, 7), (3, 1, 1, 3, 3), strides=[2, 2], **padded)
    yield Layout("multiplier", (1, 3, 4, 4), (3, 5, 1, 2, 2))
    yield Layout("one_group", (2, 3, 5), (1, 2, 3, 2))
    yield Layout("no_channels", (1, 0, 3), (2, 2, 0, 2))
    yield Layout("no_groups", (1, 0, 3), (0, 2, 2, 2))
    yield Layout("no_batch", (0, 2, 3), (2, 1, 1, 2))
    yield Layout("depthwise_block", (1, 48, 28, 28), (48, 1, 1, 3, 3), **padded).large()
    yield Layout("grouped_block", (1, 128, 14, 14), (4, 8, 32, 3, 3), **padded).large()


def _as_bits(array: Array) -> Array:
    element_type, values = element_type_of(array), _core.convert(array, "f64")
    bits = values > 0 if element_type in REAL_TYPES else values % 2
    return _core.convert(bits.astype(np.float64), element_type)


@layouts_for("BinaryConvolution-1")
def binary_convolution(_: Schema) -> Iterator[Layout]:
    def layout(
        name: str, data: tuple[int, ...], filters: tuple[int, ...], **more: object
    ) -> Layout:
        return Layout(name, Data(data, adjust=_as_bits), Data(filters, is_constant=True), **more)

    padded = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    yield layout("ones_around", (1, 3, 3, 4), (2, 3, 3, 3), pad_value=1.0, **padded)
    yield layout("zeros_around", (2, 2, 3, 3), (3, 2, 2, 3), pad_value=0.0, **padded)
    yield layout("whole_bytes", (1, 8, 3, 4), (2, 8, 2, 2))
    yield layout("dilated", (1, 9, 6, 7), (2, 9, 2, 2), strides=[1, 2], dilations=[3, 2])
    for mode in ("same_upper", "same_lower", "valid"):
        window = {"strides": [2, 2], "auto_pad": mode, "pad_value": 1.0}
        yield layout(mode, (1, 2, 5, 6), (2, 2, 2, 3), **window, **padded)
    yield layout("long_rows", (1, 3, 1, 20), (2, 3, 1, 2))
    # A count of 315 overflows a byte, and rounds up in bf16.
    ones = Data((1, 35, 14, 14), adjust=np.ones_like)
    filters = Data((2, 35, 3, 3), adjust=np.ones_like, is_constant=True)
    yield Layout("all_agree", ones, filters).large()
    yield layout("no_batch", (0, 2, 3, 3), (2, 2, 2, 2))
    yield layout("block", (1, 70, 14, 14), (24, 70, 3, 3), pad_value=1.0, **padded).large()
