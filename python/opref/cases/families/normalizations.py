"""Normalisations other than MVN."""

from collections.abc import Iterator

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import Array, element_type_of
from opref.cases.layouts import Data, Layout, layouts_for


def _variances(channels: int, scale: float) -> Data:
    def adjust(drawn: Array) -> Array:
        with np.errstate(invalid="ignore"):  # Signalling NaNs.
            return _core.convert(
                scale * np.abs(_core.convert(drawn, "f64")), element_type_of(drawn)
            )

    return Data((channels,), adjust=adjust)


@layouts_for("BatchNormInference-1", "BatchNormInference-5")
def batch_norm(op: Schema) -> Iterator[Layout]:
    def layout(name: str, shape: tuple[int, ...], epsilon: float, scale: float = 1) -> Layout:
        each = (shape[1],)
        first = [each, each, shape] if op.name == "BatchNormInference-1" else [shape, each, each]
        return Layout(name, *first, each, _variances(shape[1], scale), epsilon=epsilon)

    yield layout("images", (2, 3, 2, 5), 1e-5)
    yield layout("small_variance", (1, 5, 19), 1e-3, scale=2**-10)
    yield layout("feature_map", (1, 40, 28, 30), 1e-5).large()
    if op.name == "BatchNormInference-1":
        return
    yield layout("matrix", (3, 19), 1e-3)
    yield layout("volume", (1, 2, 2, 2, 3), 0.5)
    yield layout("one_channel", (2, 1, 3, 3), 1e-5)
    yield layout("no_epsilon", (2, 3, 3), 0)
    yield layout("empty", (0, 2, 3), 1e-5)


@layouts_for("GroupNormalization-12")
def group_norm(_: Schema) -> Iterator[Layout]:
    def layout(name: str, shape: tuple[int, ...], groups: int, epsilon: float = 1e-5) -> Layout:
        return Layout(name, shape, shape[1:2], shape[1:2], num_groups=groups, epsilon=epsilon)

    yield layout("groups", (2, 6, 1, 3), 2)
    yield layout("one_group", (1, 3, 19), 1)
    yield layout("instances", (2, 3, 2, 4), 3, 1e-3)
    yield layout("matrix", (3, 8), 2, 0.5)
    yield layout("volume", (1, 4, 2, 2, 3), 2)
    yield layout("single", (2, 3, 1), 3)
    yield layout("empty", (2, 4, 0), 2)
    yield layout("feature_map", (2, 64, 14, 15), 32).large()


@layouts_for("GRN-1")
def grn(_: Schema) -> Iterator[Layout]:
    yield Layout("images", (2, 3, 2, 5), bias=1e-6)
    yield Layout("matrix", (2, 35), bias=0.5)
    yield Layout("rank3", (1, 4, 19), bias=1e-3)
    yield Layout("one_channel", (2, 1, 3), bias=1)
    yield Layout("empty", (2, 0, 3), bias=1)
    yield Layout("feature_map", (1, 40, 28, 30), bias=1e-6).large()


@layouts_for("NormalizeL2-1")
def normalize_l2(_: Schema) -> Iterator[Layout]:
    added = {"eps": 1e-6, "eps_mode": "add"}
    yield Layout("channels", (2, 3, 2, 5), [1], **added)
    yield Layout("floor", (6, 5), [1], eps=17, eps_mode="max").swept()
    yield Layout("large_eps", (1, 4, 19), [1], eps=16, eps_mode="add")
    yield Layout("rows", (2, 37), -1, eps=1e-12, eps_mode="max")
    yield Layout("samples", (2, 3, 2, 4), [3, 1, 2], **added)
    yield Layout("spatial", (1, 2, 3, 4), [-2, -1], **added)
    yield Layout("apart", (3, 2, 4), [0, 2], **added)
    yield Layout("all_axes", (3, 4), [0, 1], **added)
    yield Layout("no_axes", (2, 5), [], **added)
    yield Layout("empty", (2, 0), [1], **added)
    yield Layout("feature_map", (1, 40, 28, 30), [1], **added).large()


@layouts_for("LRN-1")
def lrn(_: Schema) -> Iterator[Layout]:
    def layout(name: str, shape: tuple[int, ...], axes: list[int], **changes: float) -> Layout:
        return Layout(
            name, shape, axes, **{"alpha": 0.5, "beta": 0.75, "bias": 1, "size": 3} | changes
        )

    yield layout("channels", (1, 7, 2, 3), [1], size=5)
    yield layout("spatial", (1, 2, 4, 5), [2, 3], beta=0.5, bias=2)
    yield layout("other_power", (2, 19, 1, 1), [1], beta=1.25)
    yield layout("fractional_bias", (1, 5, 1, 2), [1], bias=1.5)
    yield layout("negative_alpha", (1, 5, 2, 2), [1], alpha=-0.3, beta=2)
    yield layout("even_size", (1, 6, 1, 2), [1], size=4)
    yield layout("beyond_axis", (1, 3, 2, 2), [1], size=9)
    yield layout("size_one", (1, 3, 2, 2), [1], size=1)
    yield layout("matrix", (3, 7), [1])
    yield layout("last_axis", (1, 2, 2, 7), [3])
    yield layout("apart", (3, 2, 4), [2, 0])
    yield layout("empty", (0, 3, 2, 2), [1])
    yield layout("feature_map", (1, 40, 27, 27), [1], alpha=1e-4, size=5).large()
