"""Building and indexing tensors."""

import functools
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from opref.arrays import Array


def with_keywords_it_names(function: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a definition name only the attributes and type variables that it needs."""
    parameters = inspect.signature(function, follow_wrapped=False).parameters
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return function

    def call(*inputs: Any, **keywords: Any) -> Any:
        return function(*inputs, **{key: x for key, x in keywords.items() if key in parameters})

    return call


def elementwise(function: Callable[..., Any]) -> Callable[..., Array]:
    """Applies a function of numbers to tensors, which broadcast as `auto_broadcast` says."""
    scalar = with_keywords_it_names(function)

    @functools.wraps(function)
    def apply(first: Array, *others: Array, **keywords: Any) -> Array:
        if (
            keywords.get("auto_broadcast") == "pdpd"
            and keywords.get("auto_broadcast_axis", -1) >= 0
        ):
            after = first.ndim - keywords["auto_broadcast_axis"]
            others = tuple(x.reshape(x.shape + (1,) * (after - x.ndim)) for x in others)
        spread = np.broadcast_arrays(*(np.asarray(x, dtype=object) for x in (first, *others)))
        return tensor(spread[0].shape, lambda at: scalar(*(x[at] for x in spread), **keywords))

    return apply


def tensor(shape: Sequence[int], element: Callable[[tuple[int, ...]], Any]) -> Array:
    """The tensor that has `element(position)` at each position."""
    result = np.empty(shape, dtype=object)
    for position in np.ndindex(*shape):
        result[position] = element(position)
    return result


def positions(shape: Sequence[int]) -> Iterable[tuple[int, ...]]:
    """All positions of a shape, in row-major order."""
    return np.ndindex(*shape)


def along(data: Array, axes: Sequence[int], transform: Callable[[list[Any]], Any]) -> Array:
    """Replaces each slice over the axes, given as a row-major list, with a list as long."""
    result = np.empty(data.shape, dtype=object)
    source, target = (np.moveaxis(x, list(axes), range(-len(axes), 0)) for x in (data, result))
    for at in np.ndindex(*source.shape[: data.ndim - len(axes)]) if data.size else []:
        target[*at, ...].flat[:] = np.array(transform(list(source[*at, ...].flat)), dtype=object)
    return result


def reduced(
    data: Array, axes: Array, keep_dims: bool, combine: Callable[[list[Any]], Any]
) -> Array:
    """Replaces each slice over the axes, given as a row-major list, with one value."""
    chosen = sorted({axis % data.ndim for axis in axes.flat if data.ndim})
    slices = np.moveaxis(data, chosen, range(-len(chosen), 0))
    kept = slices.shape[: data.ndim - len(chosen)]
    result = tensor(kept, lambda at: combine(list(np.asarray(slices[at], dtype=object).flat)))
    return np.expand_dims(result, chosen) if keep_dims else result


def replaced(items: Sequence[Any], index: int, item: Any) -> tuple[Any, ...]:
    """A position or shape with one entry changed."""
    result = list(items)
    result[index] = item
    return tuple(result)


def broadcast_shape(*shapes: Sequence[int]) -> tuple[int, ...]:
    """The shape that NumPy's rule gives."""
    return np.broadcast_shapes(*shapes)


def broadcast_to(data: Array, shape: Sequence[int]) -> Array:
    """The tensor repeated to a shape by NumPy's rule."""
    return np.broadcast_to(data, shape)
