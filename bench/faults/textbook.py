"""The ops that combine many elements, in NumPy's float64, with each step open to a fault."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bench.faults.plugin import Call
from bench.faults.terms import TERMS, adaptive_windows, scatter
from bench.faults.windows import windows
from opref import _core
from opref.arrays import Array

REDUCERS = {"Prod": np.multiply, "Max": np.maximum, "Min": np.minimum}


def fold(ufunc: np.ufunc, terms: Array) -> Array:
    """Combines the terms along the last axis."""
    return ufunc.reduce(terms, axis=-1)


@dataclass(frozen=True)
class Textbook:
    """A kernel for f32, f16 and bf16. With its defaults it is right."""

    fold: Callable[[np.ufunc, Array], Array] = fold
    exp: Callable[[Array], Array] = np.exp
    shift: Callable[[Array], Array] = lambda scores: scores.max(-1, keepdims=True)
    """What a softmax subtracts from its scores."""
    mean_divisor: Callable[[int], int] = lambda count: count
    variance_divisor: Callable[[int], int] = lambda count: count
    max_padding: float = -math.inf

    def __call__(self, call: Call) -> list[Array]:
        is_empty = any(x.size == 0 for x in [call.inputs[0], *call.right])
        if call.element_type not in {"f32", "f16", "bf16"} or is_empty:
            return call.right
        formula = {
            **dict.fromkeys(TERMS, self._total),
            "AdaptiveAvgPool": self._adaptive_avg_pool,
            "ScatterElementsUpdate": self._scatter,
            "ScatterNDUpdate": self._scatter,
            "MatMul": self._matmul,
            "Convolution": self._convolution,
            "GroupConvolution": self._convolution,
            "AvgPool": self._avg_pool,
            "MaxPool": self._max_pool,
            "SoftMax": self._softmax,
            "LogSoftmax": self._softmax,
            "MVN": self._mvn,
            "ScaledDotProductAttention": self._attention,
        }.get(call.family, self._reduction)
        result = formula(call, *(x.astype(np.float64) for x in call.inputs))
        result = _core.convert(np.asarray(result), call.element_type)
        return [result.reshape(call.right[0].shape), *call.right[1:]]

    def _sum(self, terms: Array) -> Array:
        return self.fold(np.add, terms)

    def _total(self, call: Call, *inputs: Array) -> Array:
        return self._sum(TERMS[call.family](call, *inputs))

    def _dots(self, a: Array, b: Array) -> Array:
        """Each row of `a` times each row of `b`."""
        return self._sum(a[..., :, None, :] * b[..., None, :, :])

    def _matmul(self, call: Call, a: Array, b: Array) -> Array:
        given = call.op.attributes
        a = a[None] if a.ndim == 1 else a.swapaxes(-1, -2) if given["transpose_a"] else a
        b = b[None] if b.ndim == 1 else b if given["transpose_b"] else b.swapaxes(-1, -2)
        return self._dots(a, b)

    def _convolution(self, call: Call, data: Array, filters: Array) -> Array:
        groups, count = filters.shape[:2] if filters.ndim > data.ndim else (1, len(filters))
        taps = windows(call, data, 0, 0)
        batch, _, positions, _ = taps.shape
        grouped = taps.reshape(batch, groups, -1, *taps.shape[2:]).swapaxes(2, 3)
        rows = grouped.reshape(batch, groups, positions, -1)
        return self._dots(filters.reshape(groups, count, -1), rows)

    def _avg_pool(self, call: Call, data: Array) -> Array:
        counted = windows(call, np.ones_like(data), not call.op.attributes["exclude-pad"], 0)
        return self._sum(windows(call, data, 0, 0)) / counted.sum(-1)

    def _adaptive_avg_pool(self, call: Call, data: Array, _: Array) -> Array:
        counted = adaptive_windows(call, np.ones_like(data))
        return self._sum(adaptive_windows(call, data)) / counted.sum(-1)

    def _scatter(
        self, call: Call, data: Array, indices: Array, updates: Array, *axis: Array
    ) -> Array:
        reduction = call.op.attributes["reduction"]
        if reduction not in {"sum", "sub", "mean"}:
            return call.right[0]
        total = self._sum(scatter(call, data, indices, updates, *axis))
        counted = scatter(call, np.ones_like(data), indices, np.ones_like(updates), *axis)
        return total / counted.sum(-1) if reduction == "mean" else total

    def _max_pool(self, call: Call, data: Array) -> Array:
        return self.fold(np.maximum, windows(call, data, self.max_padding, -math.inf))

    def _reduction(self, call: Call, data: Array, axes: Array) -> Array:
        terms, _ = _slices(data, axes.astype(int).ravel().tolist())
        name = call.family.removeprefix("Reduce")
        result = self.fold(REDUCERS.get(name, np.add), abs(terms) if name == "L1" else terms)
        return result / self.mean_divisor(terms.shape[-1]) if name == "Mean" else result

    def _mvn(self, call: Call, data: Array, axes: Array | None = None) -> Array:
        given = call.op.attributes
        if axes is None:
            axes = given["reduction_axes"] or range(2 - given["across_channels"], data.ndim)
        terms, restore = _slices(data, [int(x) for x in axes])
        count, eps = terms.shape[-1], given["eps"]
        deviations = terms - self._sum(terms)[..., None] / self.mean_divisor(count)
        if not given["normalize_variance"]:
            return restore(deviations)
        variance = self._sum(deviations**2)[..., None] / self.variance_divisor(count)
        is_outside = given.get("eps_mode") == "outside_sqrt"
        spread = np.sqrt(variance) + eps if is_outside else np.sqrt(variance + eps)
        return restore(deviations / spread)

    def _softmax(self, call: Call, data: Array) -> Array:
        scores, restore = _slices(data, [call.op.attributes["axis"]])
        if call.family == "SoftMax":
            return restore(self._weights(scores))
        shifted = scores - self.shift(scores)
        return restore(shifted - np.log(self._sum(self.exp(shifted)))[..., None])

    def _weights(self, scores: Array) -> Array:
        powers = self.exp(scores - self.shift(scores))
        return powers / self._sum(powers)[..., None]

    def _attention(self, call: Call, query: Array, key: Array, value: Array, *more: Array) -> Array:
        if key.size == 0:
            return call.right[0]
        mask, scale, sink = [*more, *[0, query.shape[-1] ** -0.5, None][len(more) :]]
        if call.op.attributes["causal"]:
            mask = np.where(np.tri(query.shape[-2], key.shape[-2]), 0, -math.inf)
        elif more and call.inputs[3].dtype == bool:
            mask = np.where(mask, 0, -math.inf)
        scores = self._dots(query, key) * scale + mask
        if sink is not None:
            scores = np.concatenate([scores, np.broadcast_to(sink, (*scores.shape[:-1], 1))], -1)
        return self._dots(self._weights(scores)[..., : key.shape[-2]], value.swapaxes(-1, -2))


def _slices(data: Array, axes: Sequence[int]) -> tuple[Array, Callable[[Array], Array]]:
    """The data with these axes merged into a last one, and the function that undoes that."""
    source = sorted({x % data.ndim for x in axes}) if data.ndim else []
    kept = data.ndim - len(source)
    last = range(kept, data.ndim)
    moved = np.moveaxis(data, source, last)
    merged = moved.reshape(*moved.shape[:kept], -1)
    return merged, lambda x: np.moveaxis(x.reshape(moved.shape), last, source)
