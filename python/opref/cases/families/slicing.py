"""Ops that take evenly spaced positions."""

from collections.abc import Iterator
from types import EllipsisType

from opref._core import Schema
from opref.cases.layouts import Input, Layout, layouts_for

LEAST, GREATEST = -(2**63), 2**63 - 1


@layouts_for("Slice-8")
def slices(_: Schema) -> Iterator[Layout]:
    yield Layout("window", (5, 9), [2, 1], [9, 4], [2, 1], [1, 0])
    yield Layout("reversed", (2, 35), [-1], [LEAST], [-1], [-1]).swept()
    yield Layout("default_axes", (4, 5, 2), [1, -4], [3, -1], [1, 1])
    yield Layout("to_the_end", (2, 7, 3), [2], [GREATEST], [1], [-2])
    yield Layout("clamped", (3, 7), [-9, 99], [9, -99], [1, -3])
    yield Layout("backward_from_before", (3,), [-5], [-9], [-1])
    yield Layout("huge_steps", (3, 4), [1, 2], [GREATEST, LEAST], [GREATEST, LEAST])
    yield Layout("crossed", (3, 4), [3], [1], [1], [1])
    yield Layout("empty_backward", (0, 2), [-1], [-9], [-1], [0])
    yield Layout("run_time", (3, 7), Input([1]), Input([-1]), [2], [1])


def indexed(name: str, shape: tuple[int, ...], *items: slice | int | EllipsisType | None) -> Layout:
    """StridedSlice for the items of a NumPy index."""
    cuts = [x if isinstance(x, slice) else slice(0, 0) for x in items]
    return Layout(
        name,
        shape,
        [x if isinstance(x, int) else cut.start or 0 for x, cut in zip(items, cuts, strict=True)],
        [cut.stop or 0 for cut in cuts],
        [cut.step or 1 for cut in cuts],
        begin_mask=[int(cut.start is None) for cut in cuts],
        end_mask=[int(cut.stop is None) for cut in cuts],
        new_axis_mask=[int(x is None) for x in items],
        shrink_axis_mask=[int(isinstance(x, int)) for x in items],
        ellipsis_mask=[int(x is ...) for x in items],
    )


@layouts_for("StridedSlice-1")
def strided_slices(_: Schema) -> Iterator[Layout]:
    yield indexed("window", (5, 9), slice(1, 4), slice(2, None, 2))
    yield indexed("reversed", (3, 5), slice(None, None, -1), slice(-2, 0, -2))
    yield indexed("clamped", (3, 7), slice(-9, GREATEST), slice(99, LEAST, -3))
    yield indexed("leading", (4, 2, 3), slice(None, -1))
    yield indexed("positions", (3, 4, 5), 1, slice(None), -1)
    yield indexed("to_scalar", (3,), -2)
    yield indexed("new_axes", (3, 4), None, slice(1, 3), None)
    yield indexed("ellipsis", (2, 3, 4, 5), 1, ..., None, slice(None, None, 2))
    yield indexed("empty_ellipsis", (3, 4), slice(1, None), ..., 2)
    yield indexed("equal_ends", (3, 4), slice(1, 1))
    yield indexed("empty_backward", (0, 2), slice(None, None, -1))
    yield Layout("no_strides", (3, 4), [1, 0], [3, -1], begin_mask=[0], end_mask=[0])
    yield Layout(
        "run_time", (3, 7), Input([1, 5]), Input([3, 0]), [1, -2], begin_mask=[], end_mask=[]
    )
