"""Ops that test, quantize or convert each element."""

from collections.abc import Callable, Iterator

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import Array, element_type_of
from opref.cases.layouts import Data, Input, Layout, elementwise_layouts, layouts_for

HALVES = [x / 2 for x in range(-3, 12)]


def between(least: float, greatest: float) -> Callable[[Array], Array]:
    """Replaces an operand by an even sweep, so that only the data seeks edges."""

    def sweep(array: Array) -> Array:
        values = np.linspace(least, greatest, array.size).reshape(array.shape)
        # bf16 holds them, so that no profile has to round a limit.
        return _core.convert(_core.convert(values, "bf16"), element_type_of(array))

    return sweep


def limits(inputs: tuple[int, ...], outputs: tuple[int, ...]) -> list[Data]:
    """FakeQuantize's four limits, in these shapes."""
    return [
        Data(inputs, adjust=between(-2.7, -0.6)),
        Data(inputs, adjust=between(1.1, 3.9)),
        Data(outputs, adjust=between(-1.3, 0.4)),
        Data(outputs, adjust=between(5.3, 0.9)),
    ]


def _often_special(drawn: Array) -> Array:
    """On plain data, each element would give the same answer."""
    x = _core.convert(drawn, "f64")
    mixed = np.select([x > 2, x < -2, abs(x) < 0.5], [np.inf, -np.inf, np.nan], x)
    return _core.convert(mixed, element_type_of(drawn))


@layouts_for("IsFinite-10", "IsInf-10", "IsNaN-10")
def classification(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op)
    yield Layout("mixed", Data((3, 19), adjust=_often_special))
    if op.name == "IsInf-10":
        yield Layout("neither", (67,), detect_negative=False, detect_positive=False)


@layouts_for("FakeQuantize-1")
def fake_quantize(_: Schema) -> Iterator[Layout]:
    image, channels = (2, 3, 4, 5), (1, 3, 1, 1)
    yield Layout("per_tensor", (67,), *limits((), ()), levels=256)
    yield Layout("per_channel", image, *limits(channels, channels), levels=256)
    yield Layout("to_integers", image, *limits((3, 1, 1), ())[:2], -127, 127, levels=255)
    yield Layout("weights", (5, 7), *limits((5, 1), (5, 1)), levels=16)
    yield Layout("last_axis", (2, 3, 19), *limits((19,), ()), levels=65536)
    yield Layout("drawn_limits", (67,), (67,), (67,), (67,), (67,), levels=7)
    yield Layout("on_ties", HALVES, 0, 4, 0, 4, levels=5)
    yield Layout("symmetric", (67,), -2, 2, -2, 2, levels=256)
    yield Layout("threshold", (67,), 0.5, 0.5, -1, 1, levels=2)
    yield Layout("inverted_input", (67,), 2, -1, 0, 3, levels=16)
    yield Layout("inverted_output", (67,), -1, 2, 3, 0.5, levels=16)
    yield Layout("levels_of_i32", (19,), *limits((), ()), levels=2**32)
    yield Layout("empty", (2, 0), *limits((), ()), levels=256)
    yield Layout("no_broadcast", (3, 7), *limits((3, 7), (3, 7)), levels=4, auto_broadcast="none")
    pdpd = {"auto_broadcast": "pdpd", "auto_broadcast_axis": 1}
    yield Layout("pdpd_1", image, *limits((3,), (3,)), levels=4, **pdpd)
    yield Layout("pdpd_square", (2, 3, 3), *limits((3,), (3,)), levels=4, **pdpd)
    yield Layout("feature_map", (1, 40, 28, 30), *limits((1, 40, 1, 1), ()), levels=256).large()


@layouts_for("FakeConvert-13")
def fake_convert(_: Schema) -> Iterator[Layout]:
    def scaled(shape: tuple[int, ...]) -> list[Data]:
        return [Data(shape, adjust=between(0.7, 150)), Data(shape, adjust=between(-3, 2))]

    ties = [x * (1 + side) for x in (17, 18, 19, 22, 3 * 2**-10) for side in (0, 2**-20, -(2**-20))]
    for name in ("f8e4m3", "f8e5m2"):
        yield Layout(f"unscaled_{name}", (67,), 1, destination_type=name).swept()
        yield Layout(f"channels_{name}", (2, 3, 4, 5), *scaled((3, 1, 1)), destination_type=name)
        yield Layout(f"on_ties_{name}", ties, 1, destination_type=name)
    yield Layout("no_shift", (5, 19), scaled((19,))[0])
    yield Layout("drawn_scales", (67,), (67,), (67,))
    yield Layout("scalar", (), *scaled(()))
    yield Layout("empty", (2, 0), *scaled(()))
    yield Layout("feature_map", (1, 40, 28, 30), *scaled((1, 40, 1, 1))).large()


@layouts_for("ConvertLike-1")
def convert_like(_: Schema) -> Iterator[Layout]:
    """Convert has every pair of types."""
    yield Layout("row", (67,), (2, 3))
    for name in ("f16", "i32", "u8", "boolean"):
        yield Layout(f"like_{name}", (35,), Data((), element_type=name))
    yield Layout("like_i64", (35,), Data((), element_type="i64")).only("i64")
    yield Layout("like_empty", (2, 3), (0,))
    yield Layout("empty", (2, 0), ())


@layouts_for("ConvertPromoteTypes-14")
def convert_promote_types(_: Schema) -> Iterator[Layout]:
    def pair(
        first: str, second: str, shape: tuple[int, ...] = (5,), **attributes: object
    ) -> Layout:
        name = f"{'with' if shape else 'scalar'}_{second}"
        return Layout(name, (3, 7), Data(shape, element_type=second), **attributes).only(first)

    yield Layout("unsafe", (35,), (2, 3), promote_unsafe=True)
    yield pair("i32|i64|f32", "u8")
    yield pair("boolean|f16", "f16")
    yield pair("i8|i32", "u32", promote_unsafe=True)
    yield pair("f16|f32", "bf16", promote_unsafe=True)
    yield pair("f8e4m3", "f8e5m2", promote_unsafe=True)
    yield pair("i64|i32", "u64", promote_unsafe=True, u64_integer_promotion_target="i64")
    yield pair("u8|i32|f16", "i64", (), promote_unsafe=True, pytorch_scalar_promotion=True)
    yield pair("f32|i8", "f16", (), pytorch_scalar_promotion=True)
    yield pair("f16", "f32", (), promote_unsafe=True, pytorch_scalar_promotion=True)
    integers = Input([257, 259, -263]), Data((5,), element_type="bf16")
    yield Layout("rounded", *integers, promote_unsafe=True).only("i64")
    yield Layout("empty", (2, 0), (), promote_unsafe=True)
