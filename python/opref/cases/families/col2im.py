"""Col2Im."""

from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Input, Layout, layouts_for


@layouts_for("Col2Im-15")
def col2im(_: Schema) -> Iterator[Layout]:
    yield Layout("overlapping", (2, 6, 6), [3, 5], [2, 3])
    yield Layout("unbatched", (8, 6), Input([4, 3]), [2, 2])
    yield Layout("patches", (1, 12, 4), [4, 6], [2, 3], strides=[2, 3])
    yield Layout("gaps", (1, 4, 6), [6, 9], [2, 2], strides=[3, 3])
    yield Layout("dilated", (1, 6, 9), [7, 8], [3, 2], strides=[1, 2], dilations=[2, 3])
    yield Layout("padded", (1, 9, 12), [3, 4], [3, 3], pads_begin=[2, 0], pads_end=[1, 1])
    pads = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    yield Layout("padded_strides", (1, 9, 6), [4, 5], [3, 3], strides=[2, 2], **pads)
    # The number of blocks would be the same without the dilation or the padding.
    slack = {"strides": [3, 3], "dilations": [2, 1], "pads_begin": [1, 0]}
    yield Layout("slack", (1, 4, 4), [6, 5], [2, 2], **slack)
    yield Layout("no_dilation", (1, 4, 6), [2, 4], [2, 2], dilations=[0, 1])
    yield Layout("no_batches", (0, 4, 4), [3, 3], [2, 2])
    yield Layout("feature_map", (2, 72, 420), [20, 21], [3, 3], **pads).large()
