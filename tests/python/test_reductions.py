"""Reductions and pools at sizes that reach blocks, pieces, threads and retries."""

import math

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import opref
from opref import ops
from support import assert_same, f32, i64

LAYOUTS = [
    ((600_011,), (0,)),
    ((700, 1100), (0,)),
    ((300, 2100), (1,)),
    ((3, 2, 200_003), (0, 2)),
    ((200_003, 3), (0,)),
    ((5000, 3), (1,)),
    ((1500, 3, 2), (1,)),
    ((1100, 70, 7), (0, 2)),
    ((7, 5, 300, 3, 20), (0, 2, 4)),
    ((7, 5, 300, 40), (0, 2)),
]
each_layout = pytest.mark.parametrize(("shape", "axes"), LAYOUTS, ids=str)


def whole_numbers(shape, limit):
    return np.random.default_rng(0).integers(-limit, limit, shape, endpoint=True)


@each_layout
@pytest.mark.parametrize("dtype", [np.float32, np.float16, np.float64, np.int16, np.int64])
def test_whole_numbers_reduce_as_in_numpy(shape, axes, dtype):
    exact = whole_numbers(shape, 30)
    x, total = exact.astype(dtype), exact.sum(axes)
    mean = total / (exact.size // total.size)
    assert_same(ops.reduce_sum(x, axes), np.asarray(total.astype(dtype)))
    assert_same(ops.reduce_mean(x, axes), np.asarray(mean.astype(dtype)))
    x = np.random.default_rng(1).normal(0, 1000, shape).astype(dtype)
    assert_same(ops.reduce_max(x, axes), np.asarray(x.max(axes)))
    assert_same(ops.reduce_min(x, axes), np.asarray(x.min(axes)))


@each_layout
def test_sums_that_double_gets_wrong_are_redone(shape, axes):
    x = whole_numbers(shape, 30).astype(np.float32)
    first, last = (
        tuple(end if i in axes else slice(None) for i in range(x.ndim)) for end in (0, -1)
    )
    x[first] = x[last] = 0
    expected = x.sum(axes, np.float64).astype(np.float32)
    x[first], x[last] = 2.0**100, -(2.0**100)
    assert_same(ops.reduce_sum(x, axes), np.asarray(expected))


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("sign", [1, -1])
def test_extremes_of_f32_order_zeros_and_keep_nan(axis, sign):
    x = np.full((70, 70), -3 * sign, np.float32)
    x[0, 0], x[1, 1], x[2, 2], x[3, 3] = math.nan, -math.nan, -0.0 * sign, 0.0 * sign
    x[3, 4] = x[4, 3] = -0.0 * sign
    expected = f32([math.nan] * 2 + [y * sign for y in [-0.0, 0.0, -0.0] + [-3] * 65])
    assert_same((ops.reduce_max if sign > 0 else ops.reduce_min)(x, axis), expected)


@each_layout
def test_integer_products_wrap(shape, axes):
    x = whole_numbers(shape, 2**62) | 1
    assert_same(ops.reduce_prod(x, axes), np.asarray(x.prod(axes)))


@each_layout
@pytest.mark.parametrize("op", [ops.reduce_sum, ops.reduce_prod])
def test_f64_results_do_not_depend_on_threads(shape, axes, op):
    x = np.exp(np.random.default_rng(0).normal(0, 0.01, shape))
    before, results = opref.num_threads(), []
    try:
        for threads in (1, 3):
            opref.set_num_threads(threads)
            results.append(op(x, axes))
    finally:
        opref.set_num_threads(before)
    assert_same(*results)
    np.testing.assert_allclose(results[0], (np.sum if op is ops.reduce_sum else np.prod)(x, axes))


def test_a_long_product_keeps_its_exponent():
    x = np.repeat([2.0**1000, 2.0**-1074, 2.0**74, -3], [200_000, 200_000, 200_000, 1])
    assert ops.reduce_prod(x, 0) == -3


def test_a_long_integer_mean_is_exact():
    x = np.full(600_000, -(2**63))
    x[0] += 1
    assert_same(ops.reduce_mean(x, 0), i64(1 - 2**63))


@pytest.mark.parametrize(("shape", "taps"), [((2, 3, 113, 90), 3), ((1, 2, 130, 128), 33)])
@pytest.mark.parametrize("dtype", [np.float32, np.float16, np.int64])
def test_pools_across_bands(shape, taps, dtype):
    x = whole_numbers(shape, 9).astype(dtype)
    attributes = {"kernel": [taps] * 2, "strides": [2, 2], "pads_begin": [1, 1], "pads_end": [1, 1]}

    def windows(values):
        padded = np.pad(values.astype(float), [(0, 0)] * 2 + [(1, 1)] * 2, constant_values=np.nan)
        views = sliding_window_view(padded, (taps, taps), (2, 3))[:, :, ::2, ::2]
        return views.reshape(*views.shape[:4], -1)

    taken, places = windows(x), windows(np.arange(x.size).reshape(shape))
    first = np.take_along_axis(places, np.nanargmax(taken, -1, keepdims=True), -1)[..., 0]
    expected = [np.nanmax(taken, -1).astype(dtype), first.astype(np.int64)]
    assert_same(ops.max_pool(x, **attributes), expected)
    assert_same(opref.opset1.max_pool(x, **attributes), expected[0])
    means = ops.avg_pool(x, exclude_pad=True, **attributes)
    assert_same(means, np.nanmean(taken, -1).astype(dtype))


def test_windows_far_from_the_data():
    far = [2**31 - 1] * 3
    attributes = {"strides": far, "dilations": far, "pads_begin": far, "pads_end": far}
    x = np.full((1, 1, 1, 1, 1), 5, np.float32)
    values, indices = ops.max_pool(x, kernel=[3, 1, 1], **attributes)
    expected = f32([-math.inf] * 4 + [5] + [-math.inf] * 4).reshape(1, 1, 1, 3, 3)
    assert_same(values, expected)
    assert not indices.any()


def test_products_of_extents_keep_their_bounds():
    x = opref.parameter("f32", "1..8,3,4")
    size = ops.reduce_prod(ops.shape_of(x), [0], keep_dims=True)
    assert str(ops.reshape(x, size, False).shape) == "[12..96]"
