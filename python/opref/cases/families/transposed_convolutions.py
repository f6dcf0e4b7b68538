"""Transposed convolutions."""

from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Input, Layout, layouts_for


@layouts_for("ConvolutionBackpropData-1", "GroupConvolutionBackpropData-1")
def transposed(schema: Schema) -> Iterator[Layout]:
    groups = (2,) if schema.name.startswith("Group") else ()

    def layout(
        name: str, extents: tuple[int, ...], taps: tuple[int, ...], *shape: object, **more: object
    ) -> Layout:
        data = (1, 4 if groups else 2, *extents)
        return Layout(name, data, (*groups, 2, 2 if groups else 3, *taps), *shape, **more)

    pads = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    twice = {"strides": [2, 2]}
    yield layout("upsampling", (2, 3), (4, 3), **twice, **pads, output_padding=[0, 1])
    yield layout("unstrided", (3, 4), (3, 2), pads_begin=[0, 1], pads_end=[2, 0])
    yield layout("gaps", (2, 3), (2, 1), strides=[3, 2], output_padding=[2, 0])
    yield layout("dilated", (3, 3), (3, 2), strides=[2, 2], dilations=[3, 2], **pads)
    yield layout("volume", (2, 2, 2), (2, 1, 3), strides=[2, 1, 2], pads_end=[1, 0, 1])
    yield layout("extended", (3,), (2,), strides=[2], pads_begin=[-1], pads_end=[-2])
    yield layout("given_shape", (3,), (3,), Input([5]), strides=[2], pads_begin=[1]).swept()
    yield layout("valid", (2, 2), (2, 3), [5, 4], auto_pad="valid", **twice, **pads)
    for mode in ("same_upper", "same_lower"):
        yield layout(mode, (2, 3), (3, 3), [4, 4], auto_pad=mode, **twice, **pads)
    yield layout("same_beyond", (3,), (2,), [9], auto_pad="same_upper", strides=[2])
    yield layout("same_unshaped", (3,), (3,), auto_pad="same_lower", strides=[2], pads_end=[1])
    yield Layout("no_channels", (1, 0, 3), (*groups, 0, 2, 2))
    yield Layout("no_batch", (0, 2, 3), (*groups, 1 if groups else 2, 2, 2))
    if groups:
        yield Layout("depthwise", (2, 3, 2, 3), (3, 1, 1, 3, 3), **twice, **pads)
        yield Layout("depthwise_block", (1, 48, 14, 14), (48, 1, 1, 4, 4), **twice, **pads).large()
    else:
        yield Layout("batch", (2, 3, 2, 2), (3, 5, 2, 2), **twice)
        yield Layout("block", (1, 48, 14, 14), (48, 24, 4, 4), **twice, **pads).large()
