"""Ops that count."""

from collections.abc import Iterator
from typing import Any

from opref._core import Schema
from opref.cases.layouts import Input, Layout, layouts_for


def counting(name: str, start: float, stop: float, step: float, **attributes: Any) -> Layout:
    return Layout(name, Input(start), Input(stop), Input(step), **attributes)


@layouts_for("Range-1", "Range-4")
def ranges(op: Schema) -> Iterator[Layout]:
    yield counting("one", 0, 1, 1)
    yield counting("rising", 1, 7, 2).swept()
    yield counting("falling", 6, -4, -3).swept()
    yield counting("long", 0, 67, 1)
    yield counting("away", 3, 1, 1)
    yield counting("empty", 2, 2, -1)
    yield Layout("constants", 2, 23, 3)
    yield counting("tenths", -0.3, 2.05, 0.1)
    yield counting("ties", 2**24, 2**24 + 12, 1)
    # A speck, lost in double, decides each tie.
    yield counting("near_ties", 2.0**-100, 12.5, 1 + 2.0**-23)
    if op.name == "Range-1":
        yield counting("thirds", 1 / 3, 5.25, 1 / 3).only("float").swept()
        yield counting("large", 2**62 + 1, 2**62 + 9, 3).only("i64|u64")
        yield counting("whole_span", -(2**63), 2**63 - 1, 2**62 + 1).only("i64")
    else:
        yield counting("fractions", -1.5, 7.5, 2.5, output_type="i32")
        yield counting("narrow", 0, 3, 0.1, output_type="f16")
        yield counting("narrow_whole", 0, 67, 1, output_type="f16")
        yield counting("wide", 0, 3, 0.1, output_type="f64")
        yield counting("large", 2**60 + 2**36 + 1, 2**61, 2**57, output_type="f32").only("i64")
