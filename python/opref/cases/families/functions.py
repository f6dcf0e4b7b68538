"""Element-wise functions with a narrow domain, a period, a long tail or parameters."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import Array, element_type_of
from opref.cases.layouts import Data, Input, Layout, elementwise_layouts, layouts_for

SELU = [1.6732632423543772], [1.0507009873554805]


def _mapped(name: str, function: Callable[[Array], Array]) -> Layout:
    """A row of floats whose drawn values `function` moves to where the op is hard."""

    def adjust(x: Array) -> Array:
        with np.errstate(all="ignore"):
            moved = function(_core.convert(x, "f64"))
        return _core.convert(np.asarray(moved), element_type_of(x))

    return Layout(name, Data((67,), adjust=adjust)).only("float")


def _with_parameters(*parameters: object) -> Iterator[Layout]:
    """The shapes of a function of one tensor."""
    shapes = {"row": (67,), "scalar": (), "empty": (2, 0), "rank4": (2, 3, 5, 7)}
    for name, shape in shapes.items():
        yield Layout(name, shape, *parameters)
    yield Layout("feature_map", (1, 40, 28, 30), *parameters).large()


@layouts_for("Acos-1", "Asin-1", "Atanh-3", "ErfInv-17")
def on_the_unit_interval(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op)
    yield _mapped("inside", lambda x: x / (1 + np.abs(x))).swept()
    yield _mapped("near_the_ends", lambda x: np.tanh(3 * x))


@layouts_for("Acosh-3")
def acosh(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op)
    yield _mapped("near_one", lambda x: 1 + np.exp(-4 * np.abs(x))).swept()


@layouts_for("Cos-1", "Sin-1", "Tan-1")
def periodic(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op)
    yield _mapped("many_turns", lambda x: 1000 * x)
    # On a pole of the tangent, the rounding of the angle would allow any result.
    aside = 2**-6 if op.name == "Tan-1" else 0

    def quarter_turns(x: Array) -> Array:
        quarters = np.round(4 * x)
        return np.asarray(quarters * (math.pi / 2) + quarters % 2 * aside)

    yield _mapped("quarter_turns", quarter_turns)


@layouts_for("Cosh-1", "Mish-4", "Sinh-1", "SoftPlus-4")
def exponential(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op)
    yield _mapped("tails", lambda x: 10 * x).swept()
    if op.name in {"Cosh-1", "Sinh-1"}:
        yield Layout("many_digits", Input([18, -21, 23, -30, 40])).only("i64")


@layouts_for("Elu-1")
def elu(op: Schema) -> Iterator[Layout]:
    yield from elementwise_layouts(op, alpha=1)
    yield Layout("halved", (67,), alpha=0.5).swept()
    for name, alpha in {"shallow": 0.1, "deep": 100, "flat": 0, "negative": -2}.items():
        yield Layout(name, (67,), alpha=alpha)


@layouts_for("Selu-1")
def selu(_: Schema) -> Iterator[Layout]:
    yield from _with_parameters(*SELU)
    yield Layout("scalar_factors", (67,), 0.5, 1.5).swept()
    yield Layout("factors_of_higher_rank", (19,), [[2]], [[[3]]])
    yield Layout("given_factors", (67,), Input([3]), Input([0.25]))
    yield Layout("negative_alpha", (67,), [-1], [2])
    yield Layout("negative_lambda", (67,), [2], [-0.5])


@layouts_for("HardSigmoid-1")
def hard_sigmoid(_: Schema) -> Iterator[Layout]:
    yield from _with_parameters(0.2, 0.5)
    yield Layout("drawn_line", (67,), (), ()).swept()
    yield Layout("steep", (67,), 3, -1)
    yield Layout("falling", (67,), -0.25, 0.75)
    yield Layout("flat", (67,), 0, 0.5)
