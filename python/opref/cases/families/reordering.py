"""Ops that repeat or reorder positions."""

from collections.abc import Iterator

import numpy as np

from opref._core import Schema
from opref.cases.layouts import Data, Input, Layout, layouts_for

LEAST, GREATEST = -(2**63), 2**63 - 1


@layouts_for("Identity-16")
def identity(_: Schema) -> Iterator[Layout]:
    yield Layout("matrix", (3, 7))
    yield Layout("scalar", ())
    yield Layout("empty", (2, 0))


@layouts_for("Tile-1")
def tile(_: Schema) -> Iterator[Layout]:
    yield Layout("both_axes", (3, 5), [2, 3])
    yield Layout("short_list", (2, 3, 4), [2, 1])
    yield Layout("long_list", (2, 3), [3, 1, 1, 2])
    yield Layout("ones_axis", (2, 1, 3, 1), [1, 4, 2, 19])
    yield Layout("scalar", (), [3])
    yield Layout("no_copies", (2, 3), [2, 0])
    yield Layout("empty", (0, 3), [2, 2])
    yield Layout("run_time", (2, 3), Input([2, 2]))


@layouts_for("Roll-7")
def roll(_: Schema) -> Iterator[Layout]:
    yield Layout("both_axes", (5, 7), [2, -3], [0, 1])
    yield Layout("one_shift", (3, 4, 5), 2, [-1, 0])
    yield Layout("middle", (2, 5, 3), 1, -2)
    yield Layout("repeated_axis", (3, 7), [2, 1, 3], [1, 0, -1])
    yield Layout("many_rounds", (3, 5), [-7, 15], [0, 1])
    yield Layout("huge_shifts", (3, 7), [LEAST, GREATEST, GREATEST], [0, 1, 1])
    yield Layout("empty", (0, 3), [1, 1], [0, 1])


@layouts_for("Reverse-1")
def reverse(_: Schema) -> Iterator[Layout]:
    def mask(*bits: int) -> Data:
        chosen = np.array(bits, bool)
        return Data(chosen.shape, adjust=lambda _: chosen, is_constant=True, element_type="boolean")

    yield Layout("outer_axes", (3, 2, 5), [2, 0], mode="index")
    yield Layout("long_rows", (2, 35), [1], mode="index")
    yield Layout("no_axes", (2, 3), [], mode="index")
    yield Layout("negative", (2, 3, 4), [-2], mode="index")
    yield Layout("repeated", (2, 3), [1, 1], mode="index")
    yield Layout("empty", (0, 3), [0, 1], mode="index")
    yield Layout("mask", (2, 4, 5), mask(0, 1, 1), mode="mask")
    yield Layout("blank_mask", (4, 3), mask(0, 0), mode="mask")


@layouts_for("ReverseSequence-1")
def reverse_sequence(_: Schema) -> Iterator[Layout]:
    yield Layout("rows", (4, 6), Input([3, 6, 1, 4]))
    yield Layout("features", (2, 5, 3), Input([5, 2]))
    yield Layout("time_first", (5, 3, 2), Input([2, 5, 4]), batch_axis=1, seq_axis=0)
    yield Layout("apart", (2, 4, 2, 3), [4, 1, 3], batch_axis=-1, seq_axis=-3)
    yield Layout("last_axis", (2, 3, 2, 5), [5, 3, 2], batch_axis=1, seq_axis=-1)
    yield Layout("equal_extents", (3, 3, 3, 3), [2, 3, 1], batch_axis=2, seq_axis=3)
    yield Layout("empty", (2, 3, 0), [2, 3])


@layouts_for("ShuffleChannels-1")
def shuffle_channels(_: Schema) -> Iterator[Layout]:
    yield Layout("channels", (2, 6, 1, 3), group=2)
    yield Layout("many_channels", (1, 48, 2, 2), group=3)
    yield Layout("last_axis", (3, 15), axis=-1, group=5)
    yield Layout("first_axis", (6, 2, 3), axis=0, group=3)
    yield Layout("long_rows", (1, 6, 19), group=2)
    yield Layout("one_group", (2, 3, 2))
    yield Layout("empty", (0, 4, 2), group=2)


@layouts_for("SliceScatter-15")
def slice_scatter(_: Schema) -> Iterator[Layout]:
    yield Layout("window", (5, 9), (3, 4), [2, 1], [9, 4], [2, 1], [1, 0])
    yield Layout("reversed", (2, 35), (2, 35), [-1], [LEAST], [-1], [-1])
    yield Layout("default_axes", (4, 5, 6), (2, 3, 6), [1, -4], [3, -1], [1, 1])
    yield Layout("to_the_end", (2, 7, 3), (2, 5, 3), [2], [GREATEST], [1], [-2])
    yield Layout("clamped", (4, 7), (4, 3), [-9, 99], [9, -99], [1, -3])
    yield Layout("crossed", (3, 4), (3, 0), [3], [1], [1], [1])
    yield Layout("run_time", (2, 7), (2, 3), Input([1]), Input([-1]), [2], [1])
