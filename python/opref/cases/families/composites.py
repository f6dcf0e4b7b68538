"""LogSoftmax, mean-variance normalisation and attention."""

from collections.abc import Iterator

import numpy as np

from opref._core import Schema
from opref.arrays import Array
from opref.cases.families.activations import softmax
from opref.cases.layouts import Data, Layout, layouts_for


@layouts_for("LogSoftmax-5")
def log_softmax(op: Schema) -> Iterator[Layout]:
    yield from softmax(op)
    yield Layout("vector", (37,), axis=0)


@layouts_for("MVN-1")
def mvn_1(_: Schema) -> Iterator[Layout]:
    scaled = {"normalize_variance": True, "eps": 1e-5}
    yield Layout("channels", (2, 2, 3, 5), **scaled)
    yield Layout("samples", (2, 3, 3, 5), across_channels=True, **scaled)
    yield Layout("mean_only", (1, 2, 5, 7))
    yield Layout("matrix", (3, 19), across_channels=True, **scaled)
    yield Layout("volume", (1, 2, 2, 3, 4), **scaled)
    yield Layout("listed_axes", (2, 3, 2, 4), reduction_axes=[2, 3], **scaled)
    yield Layout("last_axis", (1, 2, 3, 7), reduction_axes=[3], **scaled)
    yield Layout("no_spatial_axes", (2, 3), **scaled)
    yield Layout("empty", (2, 3, 0), **scaled)
    yield Layout("feature_map", (1, 32, 28, 28), **scaled).large()


@layouts_for("MVN-6")
def mvn_6(_: Schema) -> Iterator[Layout]:
    def layout(name: str, shape: tuple[int, ...], axes: list[int], **changes: object) -> Layout:
        usual = {"normalize_variance": True, "eps": 1e-5, "eps_mode": "inside_sqrt"}
        return Layout(name, shape, axes, **(usual | changes))

    yield layout("rows", (3, 37), [-1])
    yield layout("outside_sqrt", (4, 19), [1], eps=1e-3, eps_mode="outside_sqrt").swept()
    yield layout("mean_only", (2, 35), [1], normalize_variance=False).swept()
    yield layout("eight_wide", (1, 8), [1])
    yield layout("long_axis", (1, 300), [1])
    yield layout("channels", (2, 2, 3, 5), [3, 2])
    yield layout("middle_axis", (2, 5, 19), [1])
    yield layout("outer_axis", (35, 3), [0])
    yield layout("apart", (2, 3, 2, 5), [0, 2, -1])
    yield layout("all_axes", (2, 3, 4), [0, 1, 2])
    yield layout("single", (3, 1), [1])
    yield layout("no_axes", (2, 3), [])
    yield layout("empty", (2, 0), [1])
    yield layout("tokens", (1, 48, 768), [-1]).large()


def _visible(drawn: Array) -> Array:
    """A boolean mask in which each query sees at least the last key."""
    mask = np.asarray(drawn > 0)
    mask[..., -1] = True
    return mask


def _hiding(bias: float, shape: tuple[int, ...]) -> Data:
    """A float mask that hides keys as models do, with a very low bias."""
    return Data(shape, adjust=lambda x: np.where(_visible(x), 0, bias).astype(x.dtype))


@layouts_for("ScaledDotProductAttention-13")
def attention(_: Schema) -> Iterator[Layout]:
    yield Layout("heads", (1, 2, 5, 4), (1, 2, 7, 4), (1, 2, 7, 4))
    yield Layout("causal", (1, 2, 5, 4), (1, 2, 5, 4), (1, 2, 5, 3), causal=True).swept()
    yield Layout("causal_more_keys", (1, 3, 3), (1, 10, 3), (1, 10, 2), causal=True)
    yield Layout("causal_more_queries", (1, 6, 3), (1, 3, 3), (1, 3, 2), causal=True)
    yield Layout("one_query", (1, 2, 1, 8), (1, 2, 19, 8), (1, 2, 19, 8))
    yield Layout("one_key", (2, 4, 3), (2, 1, 3), (2, 1, 1))
    yield Layout("shared_keys", (1, 2, 2, 2, 3), (1, 2, 1, 4, 3), (1, 2, 1, 4, 3))
    yield Layout("broadcast", (1, 2, 3), (2, 1, 4, 3), (3, 4, 2))
    yield Layout("no_queries", (1, 0, 3), (1, 4, 3), (1, 4, 2))
    yield Layout("no_keys", (1, 2, 3), (1, 0, 3), (1, 0, 2))
    yield Layout("prefill", *[(1, 4, 48, 64)] * 3, causal=True).large()
    yield Layout("decode", (1, 4, 1, 64), *[(1, 4, 130, 64)] * 2).large()

    def masked(name: str, *more: object, **attributes: object) -> Layout:
        shapes = (2, 2, 4, 3), (2, 2, 5, 3), (2, 2, 5, 2)
        return Layout(name, *shapes, *more, **attributes)

    yield masked("mask", (4, 5)).swept()
    yield masked(
        "boolean_mask", Data((2, 1, 4, 5), adjust=_visible, element_type="boolean")
    ).swept()
    yield masked("infinite_mask", _hiding(-np.inf, (1, 2, 4, 5)))
    yield masked("padding_mask", _hiding(float(np.finfo(np.float32).min), (2, 1, 1, 5))).only("f32")
    yield masked("column_mask", (2, 4, 1))
    yield masked("ignored_mask", (4, 5), causal=True)
    yield masked("scale", 0, 0.75)
    yield masked("negative_scale", (4, 5), [-0.5])
    yield masked("sink", 0, 0.5, (1, 2, 1, 1))
    yield masked("causal_sink", 0, 0.5, (2, 2, 4, 1), causal=True)
    yield masked("masked_sink", Data((4, 5), element_type="boolean"), 0.5, (1, 2, 1, 1))
    yield Layout("larger_mask", (1, 1, 3), (1, 5, 3), (1, 5, 2), (2, 4, 5))
