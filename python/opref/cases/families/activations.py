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


@layouts_for("PReLU-1")
def prelu(_: Schema) -> Iterator[Layout]:
    yield Layout("pairs", (25, 25), (25,))
    yield Layout("channels", (2, 3, 4, 5), (3,))
    yield Layout("channels_before_last_axis", (2, 3, 3), (3,))
    yield Layout("last_axis", (2, 3, 19), (19,))
    yield Layout("explicit_channels", (2, 3, 4, 5), (3, 1, 1))
    yield Layout("each_element", (67,), (67,))
    yield Layout("one_slope", (2, 3, 7), (1,))
    yield Layout("scalar_slope", (35,), ())
    yield Layout("scalar_data", (), (1,))
    yield Layout("higher_rank_slope", (19,), (1, 1, 19))
    yield Layout("empty", (2, 0, 3), (0,))


@layouts_for("Swish-4")
def swish(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op)
    yield Layout("drawn_beta", (67,), ()).swept()
    for name, beta in {"steep": 1.75, "flat": 0, "negative": -0.5}.items():
        yield Layout(f"{name}_beta", (67,), beta)


@layouts_for("Power-1")
def power(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op)
    yield Layout("square", (67,), 2).swept()
    yield Layout("cube", (67,), 3).swept()
    yield Layout("reciprocal", (67,), -1).swept()
    yield Layout("square_root", (67,), 0.5).only("float").swept()
    yield Layout("square_of_higher_rank", (19,), [[2]])
    yield Layout("whole_exponents", (25, 1), [-3, -2, -1, 0, 1, 2, 3, 4, 5]).swept()
    yield Layout("roots", (25, 1), [-0.5, 0.5, 1.5]).only("float")


@layouts_for("SoftMax-1", "SoftMax-8")
def softmax(op: Schema) -> Iterator[Layout]:
    yield Layout("rows", (4, 19))
    yield Layout("outer_axis", (5, 2, 9), axis=0)
    yield Layout("middle_axis", (2, 3, 19), axis=1)
    yield Layout("long_axis", (1, 300), axis=1)
    yield Layout("single", (3, 1), axis=1)
    yield Layout("empty", (2, 0), axis=1)
    yield Layout("scalar", (), axis=0 if op.name == "SoftMax-1" else -1)
    yield Layout("scores", (1, 4, 64, 130), axis=3).large()
    yield Layout("classes", (8, 1000), axis=1).large()
    if op.name != "SoftMax-1":
        yield Layout("last_axis", (2, 3, 8), axis=-1)
        yield Layout("negative_axis", (2, 3, 4), axis=-3)
