"""What tests of several folders share."""

import math
from pathlib import Path

import numpy as np

import opref
from opref import _core
from opref.arrays import element_type_of
from opref.spec.calls import ARRAY_NAMES

ROOT = Path(__file__).parents[1]


f16, f32, f64, i32, i64 = (ARRAY_NAMES[name] for name in ("f16", "f32", "f64", "i32", "i64"))


def describe(array):
    return f"{element_type_of(array)}{list(array.shape)}"


def difference(actual, expected):
    """What tells two arrays apart, bit for bit; None if nothing does."""
    if describe(actual) != describe(expected):
        return f"got {describe(actual)}, expected {describe(expected)}"
    if _core.to_bytes(actual) == _core.to_bytes(expected):
        return None
    pairs = enumerate(zip(actual.ravel().tolist(), expected.ravel().tolist(), strict=True))
    wrong = [f"[{i}] is {a!r}, not {e!r}" for i, (a, e) in pairs if repr(a) != repr(e)]
    return "; ".join(wrong[:3]) or "NaNs differ in their bits"


def assert_same(actual, expected):
    if isinstance(expected, list):
        assert len(actual) == len(expected)
        for pair in zip(actual, expected, strict=True):
            assert_same(*pair)
    else:
        assert difference(actual, expected) is None, difference(actual, expected)


def small_network(seed=0):
    """Convolution, capped ReLU and a classifier, on f32[?,3,8,8]."""
    random = np.random.default_rng(seed)
    ops = opref.ops

    def weights(*shape):
        return (random.standard_normal(shape) / math.sqrt(math.prod(shape[1:]))).astype("f")

    x = opref.parameter("f32", "?,3,8,8", name="x")
    y = ops.convolution(x, weights(8, 3, 3, 3), auto_pad="same_upper", name="conv1")
    y = ops.clamp(ops.add(y, weights(8, 1, 1)), 0, 6, name="relu6")
    y = ops.relu(ops.convolution(y, weights(16, 8, 3, 3), strides=[2, 2], name="conv2"))
    y = ops.matmul(ops.reshape(y, [0, -1], True), weights(10, 144), transpose_b=True, name="logits")
    return opref.Model([ops.softmax(y, name="y")], [x], "small")
