"""Ops that join, cut, reshape, transpose, repeat and measure tensors."""

from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Input, Layout, layouts_for


@layouts_for("Concat-1")
def concat(_: Schema) -> Iterator[Layout]:
    yield Layout("columns", (3, 5), (3, 1), (3, 9), axis=1)
    yield Layout("rows", (2, 3), (1, 3), axis=0)
    yield Layout("negative_axis", (2, 1, 3), (2, 4, 3), axis=-2)
    yield Layout("equal_parts", (2, 2, 3), (2, 2, 3), axis=-2)
    yield Layout("alone", (2, 3), axis=-1)
    yield Layout("with_empty", (2, 0), (2, 3), (2, 0), axis=1)


@layouts_for("Split-1")
def split(_: Schema) -> Iterator[Layout]:
    yield Layout("columns", (3, 9), 1, num_splits=3)
    yield Layout("rows", (4, 3), 0, num_splits=2)
    yield Layout("negative_axis", (2, 4, 4), -2, num_splits=4)
    yield Layout("whole", (2, 3), 0, num_splits=1)
    yield Layout("empty", (2, 0), 1, num_splits=2)


@layouts_for("VariadicSplit-1")
def variadic_split(_: Schema) -> Iterator[Layout]:
    yield Layout("columns", (3, 9), 1, [2, 6, 1])
    yield Layout("rest", (7, 3), [0], [2, -1, 1])
    yield Layout("negative_axis", (2, 4, 4), -2, [3, 1])
    yield Layout("whole", (2, 3), 0, [-1])
    yield Layout("empty_parts", (2, 3), 1, [0, 3, -1])
    yield Layout("run_time", (2, 5), 1, Input([4, 1]))


@layouts_for("Reshape-1")
def reshape(_: Schema) -> Iterator[Layout]:
    yield Layout("given", (2, 3, 4), [4, 6], special_zero=False)
    yield Layout("open", (2, 3, 4), [3, -1, 2], special_zero=False)
    yield Layout("copied", (2, 3, 4), [0, -1, 0], special_zero=True)
    yield Layout("to_scalar", (1, 1), [], special_zero=False)
    yield Layout("from_scalar", (), [1, -1], special_zero=True)
    yield Layout("plain_zero", (2, 0), [0, 5], special_zero=False)
    yield Layout("copied_zero", (0, 3, 4), [0, -1], special_zero=True)
    yield Layout("all_copied", (0, 3), [0, 0], special_zero=True)
    yield Layout("open_empty", (3, 0), [-1, 2], special_zero=False)


@layouts_for("Squeeze-1", "Squeeze-15")
def squeeze(op: Schema) -> Iterator[Layout]:
    yield Layout("named", (1, 3, 1, 5, 1), [2, 0])
    yield Layout("all", (1, 3, 1, 5))
    yield Layout("empty_list", (1, 3, 1), [])
    yield Layout("negative_axis", (3, 1, 2, 1), -3)
    yield Layout("repeated", (1, 1, 3), [0, -3])
    yield Layout("to_scalar", (1,), [0])
    yield Layout("empty", (0, 1), [1])
    if op.name == "Squeeze-15":
        yield Layout("skipped", (2, 1, 3), [0, 1], allow_axis_skip=True)
        yield Layout("only_skipped", (2, 1, 3), [0], allow_axis_skip=True)


@layouts_for("Unsqueeze-1")
def unsqueeze(_: Schema) -> Iterator[Layout]:
    yield Layout("two", (3, 5), [3, 1])
    yield Layout("negative_axes", (2, 3), [-1, -4])
    yield Layout("scalar_axis", (2, 3), 1)
    yield Layout("from_scalar", (), [0])
    yield Layout("repeated", (2, 3), [1, 1])
    yield Layout("empty", (2, 0), [-1])


@layouts_for("Transpose-1")
def transpose(_: Schema) -> Iterator[Layout]:
    yield Layout("matrix", (17, 19), [1, 0])
    yield Layout("channels_last", (2, 3, 4, 5), [0, 2, 3, 1]).swept()
    yield Layout("channels_first", (1, 5, 7, 3), [0, 3, 1, 2])
    yield Layout("heads", (2, 3, 2, 16), [0, 2, 1, 3])
    yield Layout("rank6", (2, 3, 2, 2, 3, 2), [0, 3, 4, 1, 5, 2])
    yield Layout("cube", (3, 3, 3), [1, 2, 0])
    yield Layout("reversed", (2, 3, 4), [])
    yield Layout("identity", (2, 3), [0, 1])
    yield Layout("unit_axis", (1, 5), [1, 0])
    yield Layout("scalar", (), [])
    yield Layout("empty", (2, 0, 3), [2, 0, 1])
    yield Layout("run_time", (2, 3, 4), Input([1, 2, 0]))


@layouts_for("Broadcast-1", "Broadcast-3")
def broadcast(op: Schema) -> Iterator[Layout]:
    yield Layout("channels", (3, 1, 5), [2, 3, 4, 5])
    yield Layout("columns", (3, 1), [3, 35])
    yield Layout("from_scalar", (), [2, 3])
    yield Layout("scalar", (), [])
    yield Layout("same", (2, 3), [2, 3])
    yield Layout("to_empty", (2, 1), [2, 0])
    yield Layout("run_time", (3,), Input([2, 3]))
    yield Layout("mapped", (3, 5), [3, 2, 5, 2], [0, 2], mode="explicit").swept()
    yield Layout("mapped_one", (1, 2), [3, 2, 2], [0, 1], mode="explicit")
    yield Layout("feature_map", (40, 1, 1), [1, 40, 28, 30]).large()
    yield Layout("mapped_scalar", (), [2, 3], [], mode="explicit")
    if op.name == "Broadcast-3":
        yield Layout("both_ways", (3, 1, 5), [2, 1, 4, 1], mode="bidirectional")
        yield Layout("short_target", (2, 3, 1), [4], mode="bidirectional")
        yield Layout("empty_data", (0, 1), [1, 3], mode="bidirectional")


@layouts_for("ShapeOf-1", "ShapeOf-3", "NonZero-3")
def any_shape(_: Schema) -> Iterator[Layout]:
    for name, shape in {"rank3": (2, 3, 7), "vector": (35,), "scalar": (), "empty": (2, 0)}.items():
        yield Layout(name, shape)
