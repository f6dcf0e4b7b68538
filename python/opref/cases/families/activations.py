"""Element-wise functions with attributes, and the softmaxes."""

import math
from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Layout, elementwise_layouts, layouts_for


@layouts_for("Clamp-1")
def clamp(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op, min=0, max=6)
    yield Layout("fractional", (67,), min=-1.3, max=2.6).swept()
    yield Layout("crossing", (19,), min=0.2, max=0.8)
    yield Layout("point", (19,), min=1, max=1)
    yield Layout("unbounded", (19,), min=-math.inf, max=math.inf)
    yield Layout("beyond_type", (19,), min=300, max=1e39).swept()


@layouts_for("SoftMax-1", "SoftMax-8")
def softmax(op: Schema) -> Iterator[Layout]:
    yield Layout("rows", (4, 19))
    yield Layout("outer_axis", (5, 2, 9), axis=0)
    yield Layout("middle_axis", (2, 3, 19), axis=1)
    yield Layout("long_axis", (1, 300), axis=1)
    yield Layout("single", (3, 1), axis=1)
    yield Layout("empty", (2, 0), axis=1)
    if op.name != "SoftMax-1":
        yield Layout("last_axis", (2, 3, 8), axis=-1)
        yield Layout("negative_axis", (2, 3, 4), axis=-3)
