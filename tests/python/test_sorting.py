"""Ops that order, bin or accumulate: verdicts on answers, and the kernels on large inputs."""

import itertools
import math
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest

import opref
from opref import ops
from opref.spec.element_types import ElementType
from opref.spec.reals import real
from python.test_known_faults import NAMES, as_model
from support import assert_same, f32

# Each row: the call, a plugin's result, and the verdict on that.
TABLE = """
reduce_l1(f32([1, -2]), i64([])) | f32([1, -2]) | fail
reduce_l2(f32([1, -2]), i64([])) | f32([1, -2]) | fail
reduce_l1(f32([1, -2]), [0]) | f32(-1) | fail
reduce_l2(f32([3e20, 4e20]), [0]) | f32(inf) | differs
reduce_l2(f32([3e-30, 4e-30]), [0]) | f32(0) | differs
reduce_l2(f32([3, 4]), [0]) | f32(5.0000005) | pass
reduce_l2(f32([3, 4]), [0]) | f32(5.0001) | fail
reduce_l2(i32([2, 2]), [0]) | i32(3) | differs
reduce_l2(i32([3, 4]), [0]) | i32(4) | fail
reduce_logical_and(boolean([]), [0]) | boolean(0) | fail
reduce_logical_or(greater(exp(f32([1, 0])), f32(2.7182817)), [0]) | boolean(1) | pass
reduce_logical_or(greater(exp(f32([1, 0])), f32(3)), [0]) | boolean(1) | fail
search_sorted(f32([1, 3, 3]), f32([3])) | i64([3]) | fail
search_sorted(f32([1, 3]), f32([nan, 2])) | i64([0, 1]) | pass
search_sorted(f32([1, 3]), f32([nan, 2])) | i64([0, 0]) | fail
search_sorted(f32([[3, 1], [1, 3]]), f32([[2], [2]])) | i64([[0], [1]]) | pass
search_sorted(f32([[3, 1], [1, 3]]), f32([[2], [2]])) | i64([[0], [0]]) | fail
bucketize(exp(f32([1])), f32([1, 2.7182817, 5])) | i64([1]) | pass
bucketize(exp(f32([1])), f32([1, 2.7182817, 5])) | i64([2]) | pass
bucketize(exp(f32([1])), f32([1, 2.7182817, 5])) | i64([0]) | fail
bucketize(f32([1]), f32([1, 1])) | i64([1]) | differs
histc(f32([0, 1, 2]), bins=2, min=0, max=2) | f32([2, 1]) | fail
histc(f32([0, 1, 2]), bins=2, min=0, max=2) | f32([1, 1]) | fail
histc(f32([0.7]), bins=10, max=1, preserve_input_type=False) | i32([0] * 7 + [1, 0, 0]) | pass
histc(f32([0.7]), bins=10, max=1, preserve_input_type=False) | i32([0] * 8 + [1, 0]) | fail
histc(f32([-3e38, 1e38, 3e38]), bins=4) | f32([1, 0, 0, 2]) | differs
histc(u8([1] * 257), bins=1) | u8([255]) | pass
unique(f32([nan, 1, nan]))[0] | f32([1, nan, nan]) | differs
unique(f32([nan, 1, nan]))[0] | f32([2, nan, nan]) | fail
unique(f32([3, 1, 3]), sorted=False)[0] | f32([1, 3]) | fail
unique(i64([2**60, 2**60 + 1]))[0] | i64([2**60, 2**60]) | fail
unique(exp(f32([1, 0])))[0] | f32([1, 2.718282]) | pass
unique(exp(f32([1, 0])))[0] | f32([1, 2.72]) | fail
topk(exp(f32([1, 1.0000001, 0])), 1, axis=0, mode="max", sort="value")[1] | i32([0]) | pass
topk(exp(f32([1, 0, 1.0000001])), 1, axis=0, mode="max", sort="value")[1] | i32([1]) | fail
topk(f32([1, 2, 3, 3]), 3, axis=0, mode="max", sort="none")[0] | f32([3, 2, 3]) | pass
topk(f32([1, 2, 3, 3]), 3, axis=0, mode="max", sort="none")[0] | f32([3, 2, 2]) | fail
topk(f32([2, 3, 2]), 2, axis=0, mode="max", sort="index")[0] | f32([3, 2]) | pass
topk(f32([2, 2, 3]), 2, axis=0, mode="max", sort="index")[0] | f32([3, 2]) | fail
topk(f32([0, -0.0]), 1, axis=0, mode="max", sort="value")[0] | f32([-0.0]) | pass
topk(f32([1, nan, 3]), 2, axis=0, mode="max", sort="value")[1] | i32([2, 0]) | pass
topk(f32([1, nan, 3]), 2, axis=0, mode="max", sort="value")[1] | i32([2, 2]) | fail
topk(f32([-inf, 3]), 2, axis=0, mode="max", sort="none")[0] | f32([-inf, 3]) | pass
topk(f32([-inf, 3]), 2, axis=0, mode="max", sort="none")[0] | f32([-MAX, 3]) | fail
topk(i64([2**60, 2**60 + 1]), 1, axis=0, mode="max", sort="value")[1] | i32([0]) | fail
convert(topk(f32([0, 5, 5]), 1, axis=0, mode="max", sort="value")[1], "i64") | i64([2]) | pass
convert(topk(f32([0, 5, 4]), 1, axis=0, mode="max", sort="value")[1], "i64") | i64([2]) | fail
"""
ROWS = [row.split(" | ") for row in TABLE.strip().splitlines()]


@pytest.mark.parametrize(("call", "answer", "outcome"), ROWS)
def test_verdict(call, answer, outcome):
    model, inputs = as_model(call)
    assert opref.check(model, inputs, model.evaluate(inputs)).outcome == "pass"
    verdict = opref.check(model, inputs, [eval(answer, NAMES)])
    assert verdict.outcome == outcome, verdict


def model_of(function, data):
    x = opref.parameter(data.dtype, data.shape)
    outputs = function(x)
    return opref.Model(list(outputs) if isinstance(outputs, list | tuple) else [outputs], [x])


@pytest.mark.parametrize("mode", ["max", "min"])
@pytest.mark.parametrize(
    ("sort", "stable"), [*itertools.product(["value", "index"], [False, True]), ("none", False)]
)
def test_the_judge_accepts_just_the_valid_answers_of_top_k(mode, sort, stable):
    data = f32([2, 5, 2, 0, 2])
    model = model_of(lambda x: ops.topk(x, 3, axis=0, mode=mode, sort=sort, stable=stable), data)
    values, indices = model.evaluate([data])
    for picks in map(np.int32, itertools.product(range(5), repeat=3)):
        is_valid = len(set(picks)) == 3 and sorted(data[picks]) == sorted(values)
        if stable:
            is_valid = list(picks) == list(indices)
        elif sort == "value":
            is_valid = is_valid and list(data[picks]) == list(values)
        elif sort == "index":
            is_valid = is_valid and list(picks) == sorted(picks)
        verdict = opref.check(model, [data], [data[picks], picks])
        assert verdict.outcome == ("pass" if is_valid else "fail"), (picks, verdict)
        if list(data[picks]) != list(values):
            assert opref.check(model, [data], [values, picks]).outcome == "fail"


@pytest.mark.parametrize("profile", ["f32", "bf16"])
def test_a_running_sum_in_bf16_fails(profile):
    ones = np.ones(1000, np.float32)
    stuck = np.minimum(np.cumsum(ones), 256)
    rounded = np.cumsum(ones).astype(ml_dtypes.bfloat16).astype(np.float32)
    model = model_of(ops.cum_sum, ones)
    assert opref.check(model, [ones], [stuck], profile=profile).outcome == "fail"
    assert opref.check(model, [ones], [rounded], profile=profile).passed == (profile == "bf16")


def test_an_early_running_sum_has_the_bound_of_its_few_terms():
    data = np.random.default_rng(0).random(5000, np.float32)
    model, sums = model_of(ops.cum_sum, data), np.cumsum(data)
    assert opref.check(model, [data], [sums]).outcome == "pass"
    sums[2] *= 1 + 2**-18
    assert opref.check(model, [data], [sums]).outcome == "fail"


@pytest.mark.parametrize("shape", [(1, 3000, 1), (2, 9, 300), (100, 5, 2), (1, 400, 11)])
@pytest.mark.parametrize("reverse", [False, True])
def test_long_running_sums_are_correctly_rounded(shape, reverse):
    pool = f32([1, -1, 2**-24, 2**-70, -(2**-70), 2**-140, 2**60, -(2**60), 0.3])
    data = np.random.default_rng(1).choice(pool, shape)
    flip = slice(None, None, -1 if reverse else 1)
    terms = np.vectorize(lambda x: int(math.ldexp(x, 149)), [object])(data.astype(float))
    exact = (np.cumsum(terms[:, flip], 1)[:, flip] - terms).ravel()
    nearest = [ElementType("f32").nearest(real(x) / 2**149) for x in exact]
    assert_same(ops.cum_sum(data, 1, exclusive=True, reverse=reverse), f32(nearest).reshape(shape))


@pytest.mark.parametrize("k", [1, 7, 25, 300, 2500])
@pytest.mark.parametrize("dtype", [np.float32, np.int64])
def test_top_k_of_long_lines_is_a_stable_sort(k, dtype):
    data = np.round(np.random.default_rng(k).standard_normal((3, 2500, 2)) * 90).astype(dtype)
    order = np.argsort(-data, 1, kind="stable")[:, :k].astype(np.int32)
    for sort, expected in {"value": order, "index": np.sort(order, 1)}.items():
        values, indices = ops.topk(data, k, axis=1, mode="max", sort=sort)
        assert_same([values, indices], [np.take_along_axis(data, expected, 1), expected])


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int64, np.int16])
def test_many_elements_are_grouped_and_searched_as_in_numpy(dtype):
    random = np.random.default_rng(2)
    data = random.choice(random.standard_normal(3000) * 5000, 20000).astype(dtype)
    assert_same(list(ops.unique(data)), list(np.unique(data, True, True, True)))
    rows = np.sort(data[:2100].reshape(4, -1))
    values = data.reshape(4, -1)
    for side in ("left", "right"):
        expected = [np.searchsorted(*pair, side) for pair in zip(rows, values, strict=True)]
        assert_same(ops.search_sorted(rows, values, right_mode=side == "right"), np.array(expected))


def test_a_long_histogram_has_exact_edges():
    data = np.arange(300_000) % 1001 / 1000
    places = [min(int(Fraction(x) * 10), 9) for x in data[:1001]]
    expected = np.bincount(np.resize(places, data.size)).astype(np.float64)
    assert_same(ops.histc(data, bins=10), expected)


def test_norms_on_ties_and_beyond_double():
    legs, tie = [3 * 3355445, 4 * 3355445], 5 * 3355445  # Odd, and just above 2^24.
    assert_same(ops.reduce_l2(f32([[*legs, 0], [*legs, 2**-60]]), [1]), f32([tie - 1, tie + 1]))
    far = np.array([[3.0, 4.0]]) * [[2.0**900], [2.0**-1060]]
    assert_same(ops.reduce_l2(far, [1]), np.array([5 * 2.0**900, 5 * 2.0**-1060]))
