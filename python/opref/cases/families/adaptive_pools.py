"""Pools whose windows follow from the size of the output."""

from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Input, Layout, layouts_for


@layouts_for("AdaptiveAvgPool-8", "AdaptiveMaxPool-8")
def adaptive_pool(op: Schema) -> Iterator[Layout]:
    # OpenVINO's CPU plugin has only these indices, so they let it run each layout.
    narrow = {"index_element_type": "i32"} if op.attributes else {}
    yield Layout("uneven", (1, 2, 5, 7), [3, 2])
    yield Layout("batch", (2, 3, 4, 6), Input([2, 3]), **narrow)
    yield Layout("line", (1, 19, 5), [3], **narrow)
    yield Layout("volume", (1, 2, 3, 4, 5), [2, 3, 2], **narrow)
    yield Layout("whole", (2, 2, 5, 7), [1, 1], **narrow)
    yield Layout("more_windows", (1, 2, 2, 3), [5, 3], **narrow)
    # In f32, 7 * (62 / 14) lies beside 31, so a window's end moves.
    yield Layout("inexact_ratio", (1, 1, 62), [14], **narrow)
    yield Layout("long_rows", (1, 2, 40), [19], **narrow)
    yield Layout("no_windows", (1, 2, 3), [0], **narrow)
    yield Layout("empty", (0, 2, 3), [2], **narrow)
    yield Layout("feature_map", (1, 72, 29, 30), [7, 7], **narrow).large()
