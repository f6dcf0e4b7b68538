"""Ops that mark positions."""

from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Data, Input, Layout, layouts_for


@layouts_for("OneHot-1", "OneHot-16")
def one_hot(op: Schema) -> Iterator[Layout]:
    yield Layout("rows", Data((7,), within=(0, 4)), 5, (), (), axis=-1)
    yield Layout("middle", Data((2, 3), within=(0, 3)), 4, 1, 0, axis=1)
    yield Layout("first_axis", Data((2, 5), within=(0, 5)), 3, 2, -1, axis=-3)
    yield Layout("scalar", Data((), within=(0, 2)), 3, 1, 0, axis=0)
    if op.name == "OneHot-1":
        return
    signed = Data((11,), within=(-5, 5))
    yield Layout("negative", signed, 4, 1, 0, axis=1)
    yield Layout("normalize", signed, 4, 1, 0, axis=0, negative_indices_mode="normalize")
    yield Layout("far_outside", Input([2**32 + 1, 2, -(2**32), 2**63 - 1]), 3, 1, 0, axis=1)
    yield Layout("no_indices", Data((0, 2), within=(0, 2)), 3, 1, 0, axis=1)
    yield Layout("run_time", Data((3,), within=(0, 2)), Input(3), 1, 0, axis=1)


@layouts_for("Eye-9")
def eye(_: Schema) -> Iterator[Layout]:
    yield Layout("batch", Input(3), 5, Input(1), [2, 1])
    yield Layout("square", 4, 4, Input(0))
    yield Layout("below", [5], [3], Input([-3]))
    yield Layout("far_above", Input(2), Input(7), 4)
    yield Layout("outside", 3, 2, Input(2))
    yield Layout("far_outside", 3, 2, Input(-(2**63)))
    yield Layout("no_batch_axes", 2, 3, Input(0), [])
    yield Layout("empty", 2, 0, Input(0), [3])
    yield Layout("many_rows", 150, 131, Input(-9), [3]).large()
