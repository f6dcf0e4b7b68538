"""Ops that pick elements by index."""

from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Data, Input, Layout, layouts_for


@layouts_for("Gather-1", "Gather-7", "Gather-8")
def gather(op: Schema) -> Iterator[Layout]:
    yield Layout("rows", (5, 7), Data((2, 3), within=(0, 4)), 0)
    yield Layout("elements", (3, 9), Data((11,), within=(0, 8)), [1]).swept()
    yield Layout("scalar_index", (2, 4, 3), Data((), within=(0, 3)), -2)
    yield Layout("negative", (2, 5, 3), Data((10,), within=(-5, 4)), 1)
    yield Layout("no_indices", (3, 2), Data((0,), within=(0, 2)), 0)
    yield Layout("empty_slices", (3, 0), Data((2,), within=(0, 2)), 0)
    if op.name != "Gather-1":
        yield Layout("batch", (2, 5), Data((2, 3), within=(0, 4)), 1, batch_dims=1)
        yield Layout("batch_apart", (2, 3, 4, 2), Data((2, 3), within=(0, 3)), 2, batch_dims=-1)
        yield Layout("batch_only", (2, 3, 4), Data((2, 3), within=(0, 3)), 2, batch_dims=2)
        deep = Data((2, 3, 2, 2), within=(0, 3))
        yield Layout("deep_indices", (2, 3, 4), deep, 2, batch_dims=-2)
    if op.name == "Gather-8":
        yield Layout("outside", (3, 5), Data((12,), within=(-6, 5)), 0).swept()
        yield Layout("far_outside", (3, 2), Input([2**32 + 1, 2, -(2**32), 2**63 - 1]), 0)
        yield Layout("empty_axis", (0, 2), Data((3,), within=(-1, 1)), 0)


@layouts_for("GatherElements-6")
def gather_elements(_: Schema) -> Iterator[Layout]:
    yield Layout("columns", (3, 7), Data((3, 9), within=(0, 6)), axis=1)
    yield Layout("rows", (5, 3), Data((2, 3), within=(0, 4)), axis=0)
    yield Layout("middle", (2, 4, 3), Data((2, 5, 3), within=(0, 3)), axis=-2)
    yield Layout("cube", (3, 3, 3), Data((3, 3, 3), within=(0, 2)), axis=-2)
    yield Layout("long_rows", (30, 6), Data((30, 37), within=(0, 5)), axis=1)
    yield Layout("long_negative", (2, 6), Data((2, 37), within=(-6, 5)), axis=1)
    yield Layout("negative", (5,), Data((10,), within=(-5, 4)), axis=0)
    yield Layout("no_indices", (2, 3), Data((2, 0), within=(0, 2)), axis=1)
    yield Layout("empty", (3, 0), Data((2, 0), within=(0, 2)), axis=0)
