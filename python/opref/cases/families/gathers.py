"""Ops that pick elements by index."""

from collections.abc import Iterator

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import REAL_TYPES, Array, element_type_of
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


@layouts_for("GatherND-5", "GatherND-8")
def gather_nd(op: Schema) -> Iterator[Layout]:
    yield Layout("rows", (5, 4, 7), Data((3, 6, 2), within=(0, 3)))
    yield Layout("batch", (2, 5, 3), Data((2, 7, 1), within=(0, 4)), batch_dims=1)
    yield Layout("batches", (2, 3, 4, 5), Data((2, 3, 7, 2), within=(0, 3)), batch_dims=2)
    yield Layout("batches_only", (2, 3, 4), Data((2, 3, 1), within=(0, 3)), batch_dims=2)
    if op.name == "GatherND-8":
        yield Layout("elements", (4, 5, 6), Data((19, 3), within=(0, 3)))
        yield Layout("one_tuple", (3, 4), Data((2,), within=(0, 2)))
        yield Layout("negative", (2, 7, 3), Input([[-1, -7], [1, -2], [-2, 6], [0, -1]]))
        yield Layout("empty_tuples", (2, 3), Data((2, 0), within=(0, 1)))
        yield Layout("no_tuples", (2, 3), Data((0, 1), within=(0, 1)))
        yield Layout("empty_slices", (3, 0), Data((2, 1), within=(0, 2)))


def _tokens(drawn: Array) -> Array:
    """Whole numbers."""
    element_type = element_type_of(drawn)
    if element_type not in REAL_TYPES:
        return drawn
    values = np.clip(np.nan_to_num(_core.convert(drawn, "f64")), -50, 50)
    return _core.convert(np.round(values) + 0.0, element_type)


def _parents(drawn: Array) -> Array:
    """Beams that even the narrowest types can name."""
    beams = np.random.RandomState(0).randint(min(drawn.shape[2], 5), size=drawn.shape)
    return _core.convert(beams, element_type_of(drawn))


@layouts_for("GatherTree-1")
def gather_tree(_: Schema) -> Iterator[Layout]:
    def layout(name: str, shape: tuple[int, ...], lengths: list[int], end: int) -> Layout:
        def repeated(drawn: Array) -> Array:
            return _core.convert(np.resize(lengths, drawn.shape), element_type_of(drawn))

        ids, parents = Data(shape, adjust=_tokens), Data(shape, adjust=_parents)
        return Layout(name, ids, parents, Data(shape[1:2], adjust=repeated), Input(end))

    yield layout("beams", (4, 3, 5), [4, 3, 2], 1)
    yield layout("long", (19, 2, 3), [19, 11], 3)
    yield layout("beyond_the_steps", (3, 2, 4), [5, 100], -2)
    yield layout("no_length", (3, 2, 4), [0, 1], 2)
    yield layout("one_beam", (5, 2, 1), [5, 4], 0)
    # f16 holds none of these tokens.
    ids, parents = Input([[[50257, 2049]], [[4099, 32001]]]), Input([[[0, 0]], [[1, 0]]])
    yield Layout("large_vocabulary", ids, parents, Input([2]), Input(1)).only("f32|i32")
    yield layout("no_steps", (0, 2, 3), [1], 1)
