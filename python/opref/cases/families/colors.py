"""Colour conversions."""

from collections.abc import Iterator

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import Array, element_type_of
from opref.cases.layouts import Data, Layout, layouts_for


def _as_levels(drawn: Array) -> Array:
    """Spreads small numbers over 0 to 255, so that few results are clipped."""
    element_type = element_type_of(drawn)
    if element_type == "u8":
        return drawn * 29
    with np.errstate(invalid="ignore"):  # Signalling NaNs.
        return _core.convert(128 + 24 * _core.convert(drawn, "f64"), element_type)


def _levels(*shape: int) -> Data:
    return Data(shape, adjust=_as_levels)


@layouts_for("NV12toRGB-8", "NV12toBGR-8", "I420toRGB-8", "I420toBGR-8")
def from_yuv(op: Schema) -> Iterator[Layout]:
    def joint(name: str, images: int, height: int, width: int) -> Layout:
        return Layout(name, _levels(images, height // 2 * 3, width, 1))

    def planes(name: str, images: int, height: int, width: int) -> Layout:
        count = len(op.inputs) - 1
        chroma = [_levels(images, height // 2, width // 2, 2 // count)] * count
        return Layout(name, _levels(images, height, width, 1), *chroma)

    yield joint("one_plane", 2, 2, 6)
    yield planes("planes", 2, 4, 2).swept()
    yield Layout("extremes", (1, 6, 4, 1)).only("u8")
    yield joint("tall", 1, 6, 4)
    yield planes("tall_planes", 1, 6, 4)
    yield planes("wide", 1, 2, 38)
    yield joint("empty", 0, 2, 2)
    yield joint("frame", 1, 46, 70).large()
    yield planes("byte_frame", 2, 46, 70).only("u8").large()


@layouts_for("RGBtoNV12-17", "BGRtoNV12-17")
def to_nv12(_: Schema) -> Iterator[Layout]:
    yield Layout("one_plane", _levels(2, 2, 4, 3))
    yield Layout("planes", _levels(2, 4, 2, 3), single_plane=False).swept()
    yield Layout("extremes", (1, 4, 4, 3)).only("u8")
    yield Layout("wide", _levels(1, 2, 38, 3))
    yield Layout("empty", (0, 2, 2, 3))
    yield Layout("frame", _levels(1, 46, 70, 3)).large()
    yield Layout("byte_frame", _levels(2, 46, 70, 3), single_plane=False).only("u8").large()
