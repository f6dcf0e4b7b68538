"""Ops that join, cut, reshape and measure tensors."""

from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Layout, layouts_for


@layouts_for("Concat-1")
def concat(_: Schema) -> Iterator[Layout]:
    yield Layout("columns", (3, 5), (3, 1), (3, 9), axis=1)
    yield Layout("rows", (2, 3), (1, 3), axis=0)
    yield Layout("negative_axis", (2, 1, 3), (2, 4, 3), axis=-2)
    yield Layout("alone", (2, 3), axis=-1)
    yield Layout("with_empty", (2, 0), (2, 3), (2, 0), axis=1)


@layouts_for("Split-1")
def split(_: Schema) -> Iterator[Layout]:
    yield Layout("columns", (3, 9), 1, num_splits=3)
    yield Layout("rows", (4, 3), 0, num_splits=2)
    yield Layout("negative_axis", (2, 4, 3), -2, num_splits=4)
    yield Layout("whole", (2, 3), 0, num_splits=1)
    yield Layout("empty", (2, 0), 1, num_splits=2)


@layouts_for("Reshape-1")
def reshape(_: Schema) -> Iterator[Layout]:
    yield Layout("given", (2, 3, 4), [4, 6], special_zero=False)
    yield Layout("open", (2, 3, 4), [3, -1, 2], special_zero=False)
    yield Layout("copied", (2, 3, 4), [0, -1, 0], special_zero=True)
    yield Layout("to_scalar", (1, 1), [], special_zero=False)
    yield Layout("from_scalar", (), [1, -1], special_zero=True)
    yield Layout("plain_zero", (2, 0), [0, 5], special_zero=False)
    yield Layout("copied_zero", (0, 3, 4), [0, -1], special_zero=True)
    yield Layout("open_empty", (3, 0), [-1, 2], special_zero=False)


@layouts_for("ShapeOf-1", "ShapeOf-3", "NonZero-3")
def any_shape(_: Schema) -> Iterator[Layout]:
    for name, shape in {"rank3": (2, 3, 7), "vector": (35,), "scalar": (), "empty": (2, 0)}.items():
        yield Layout(name, shape)
