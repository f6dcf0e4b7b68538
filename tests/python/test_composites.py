"""Composites against NumPy in double, at sizes that reach every way of cutting up the work."""

import numpy as np
import pytest

import opref
from opref import ops
from support import assert_same


def normal(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape).astype(np.float32)


def check(op, operands, expected):
    """The op is near `expected` in f64, rounds that result in f32, and ignores the thread count."""
    wide = [x.astype(np.float64) if x.dtype == np.float32 else x for x in operands]
    threads = opref.num_threads()
    try:
        opref.set_num_threads(1)
        result = op(*wide)
        opref.set_num_threads(3)
        assert_same(op(*wide), result)
        assert_same(op(*operands), result.astype(np.float32))
    finally:
        opref.set_num_threads(threads)
    np.testing.assert_allclose(result, expected, rtol=1e-12, atol=1e-13)


def softmax(x, axis):
    powers = np.exp(x - x.max(axis, keepdims=True))
    return powers / powers.sum(axis, keepdims=True)


@pytest.mark.parametrize(
    "shape", [(700, 101, 1), (9001, 5, 1), (3001, 7, 3), (90, 333, 3), (3, 70, 333), (2, 2, 20011)]
)
def test_softmaxes(shape):
    x = normal(*shape)
    weights = softmax(x.astype(np.float64), 1)
    check(ops.softmax, [x], weights)
    check(ops.log_softmax, [x], np.log(weights))


@pytest.mark.parametrize("axes", [(4,), (0,), (1, 3), (3, 4), (0, 3), (0, 1, 4), (1, 4), (2,)])
def test_mvn(axes):
    x = normal(9, 35, 1, 6, 41)
    wide = x.astype(np.float64)
    expected = (wide - wide.mean(axes, keepdims=True)) / (wide.std(axes, keepdims=True) + 0.25)
    check(lambda data: ops.mvn(data, list(axes), True, 0.25, "outside_sqrt"), [x], expected)


def test_mvn_keeps_its_digits_under_an_offset():
    x = np.round(normal(3, 1001).astype(np.float64) * 1024) / 1024
    near, far = (ops.mvn(x + offset, [1], True, 1e-9, "inside_sqrt") for offset in (0, 2.0**40))
    np.testing.assert_allclose(far, near, rtol=0, atol=1e-14)


@pytest.mark.parametrize(("queries", "keys"), [(130, 203), (259, 70), (1, 1500)])
@pytest.mark.parametrize("kind", ["causal", "causal_nan", "boolean", "float", "padding"])
def test_attention(queries, keys, kind):
    query, key, value = normal(2, 2, queries, 19), normal(2, 1, keys, 19), normal(2, keys, 11)
    sink, scale = normal(1, 2, queries, 1), np.array(0.25, np.float32)
    mask = bias = normal(2, 1, 1 if kind == "padding" else queries, keys, seed=1)
    causal = kind.startswith("causal")
    if causal:
        bias = np.where(np.tri(queries, keys), 0, -np.inf)
    if kind == "causal_nan":
        value[0, -1, 3] = np.nan
    if kind == "boolean":
        mask = mask > 0
        bias = np.where(mask, 0, -np.inf)

    scores = query.astype(np.float64) @ key.swapaxes(-1, -2) * scale + bias
    scores = np.concatenate([scores, np.broadcast_to(sink, (2, 2, queries, 1))], -1)
    check(
        lambda *operands: ops.scaled_dot_product_attention(*operands, causal=causal),
        [query, key, value, mask, scale, sink],
        softmax(scores, -1)[..., :-1] @ value,
    )


def test_softmax_weights_are_accurate_down_to_the_subnormals():
    # Beside 0, an element below -40 leaves the divisor at 1, so its weight is the exponential.
    x = np.linspace(-750, -40, 20001)
    weights = ops.softmax(np.stack([np.zeros_like(x), x]), 0)[1]
    np.testing.assert_array_max_ulp(weights, np.exp(x.astype(np.longdouble)).astype(np.float64), 1)
