"""Transposed and binary convolutions, Einsum, GroupedMatMul and Inverse: verdicts, and sizes that
the pages' definitions are too slow for."""

import re

import numpy as np
import pytest

import opref
from opref import ops
from python.test_known_faults import NAMES, as_model
from support import assert_same

# Each row: the call, an answer, and the verdict on it.
TABLE = """
convolution_backprop_data(f32([[[1, 2]]]), f32([[[1, 10]]])) | f32([[[10, 21, 2]]]) | fail
convolution_backprop_data(f32([[[5]]]), f32([[[inf, 1]]])) | f32([[[inf, nan]]]) | differs
convolution_backprop_data(f32([[[5]]]), f32([[[inf, 1]]])) | f32([[[nan, 5]]]) | fail
group_convolution_backprop_data(f32([[[5], [5]]]), f32([[[[inf, 1]]], [[[1, 1]]]]))
  | f32([[[inf, 5], [5, nan]]]) | fail
binary_convolution(f32([[[[1]]]]), u1([[[[1, 1]]]]), pads_end=[0, 1]) | f32([[[[1]]]]) | differs
binary_convolution(f32([[[[1]]]]), u1([[[[1, 1]]]]), pads_end=[0, 1]) | f32([[[[2]]]]) | fail
binary_convolution(f32([[[[1]]]]), u1([[[[1, 1]]]]), pads_end=[0, 1], pad_value=1)
  | f32([[[[1]]]]) | fail
binary_convolution(f32([[[[1]]]]), u1([[[[1]]]]), pads_end=[0, 1], pad_value=3)
  | f32([[[[1, 3]]]]) | pass
binary_convolution(f32([[[[7, 1]]]]), u1([[[[1]]]])) | f32([[[[-1, 1]]]]) | pass
binary_convolution(f32([[[[7, 1]]]]), u1([[[[1]]]])) | f32([[[[1, -1]]]]) | fail
grouped_matmul(f32([[2], [5]]), f32([[[3]], [[4]]]), i32([1, 2])) | f32([[6], [15]]) | fail
grouped_matmul(f32([[2], [5]]), f32([[[3]]]), i32([1])) | f32([[6], [15]]) | pass
grouped_matmul(f32([[2], [5]]), f32([[[3]]]), i32([1])) | f32([[7], [0]]) | fail
grouped_matmul(f32([[2], [5]]), f32([[[3]]]), i32([9])) | f32([[7], [0]]) | pass
inverse(f32([[1, 2], [3, 4]])) | f32([[-2.000001, 1], [1.5, -0.5]]) | pass
inverse(f32([[1, 2], [3, 4]])) | f32([[-2.001, 1], [1.5, -0.5]]) | fail
inverse(f32([[1, 2], [3, 4]])) | f32([[-2, 1.5], [1, -0.5]]) | fail
inverse(f32([[1, 2], [3, 4]]), adjoint=True) | f32([[4, -2], [-3, 1]]) | fail
inverse(f32([[1e6, 0], [0, 1e-6]])) | f32([[1e-6, 0], [0, 1.001e6]]) | fail
inverse(f32([[[0]], [[4]]])) | f32([[[inf]], [[0.25]]]) | pass
inverse(f32([[[0]], [[4]]])) | f32([[[nan]], [[nan]]]) | fail
inverse(f32([[1, 1], [1, 1.0000001]])) | f32([[1, 0], [0, 1]]) | inconclusive
inverse(exp(f32([[0, 1], [2, 0]]))) | f32([[-0.0523957, 0.1424263], [0.3871548, -0.0523957]]) | pass
inverse(exp(f32([[0, 1], [2, 0]]))) | f32([[-0.0524, 0.1425], [0.3872, -0.0524]]) | fail
"""
ROWS = [row.split(" | ") for row in re.sub(r"\n  ", " ", TABLE).strip().splitlines()]


@pytest.mark.parametrize(("call", "answer", "outcome"), ROWS)
def test_verdict(call, answer, outcome):
    verdict = opref.check(*as_model(call), [eval(answer, NAMES)])
    assert verdict.outcome == outcome, verdict


@pytest.mark.parametrize(
    ("equation", "inputs", "answer", "outcome"),
    [
        ("i,j->", "f32([inf]), f32([2, -1])", "f32(inf)", "differs"),
        ("i,i->", "f32([inf, inf]), f32([2, -1])", "f32(inf)", "fail"),
        (",,", "f16(1024), f16(1024), f16(2**-10)", "f16(inf)", "differs"),
        ("i,j->", "f16([1, 2**-11]), f16([1, 2])", "f16(3)", "pass"),
        ("i,j->", "f16([1, 2**-11]), f16([1, 2])", "f16(3.02)", "fail"),
        ("i,i,i", "f32([1, 2]), f32([3, 4]), f32([5, 6])", "f32(63.000004)", "fail"),
    ],
)
def test_verdict_on_einsum(equation, inputs, answer, outcome):
    arrays = list(eval(inputs, NAMES))
    parameters = [opref.parameter(x.dtype, x.shape) for x in arrays]
    model = opref.Model([ops.einsum(parameters, equation)], parameters)
    assert opref.check(model, arrays, [eval(answer, NAMES)]).outcome == outcome


def whole_numbers(random, *shape):
    return np.float32(random.integers(-9, 10, shape))


@pytest.mark.parametrize("seed", range(40))
def test_transposed_convolution_is_the_transpose(seed):
    random = np.random.default_rng(seed)
    taps, strides, dilations = random.integers(1, 6, (3, 2)).tolist()
    before, after = random.integers(-2, 5, (2, 2)).tolist()
    window = {"strides": strides, "dilations": dilations, "pads_begin": before, "pads_end": after}
    x, filters = whole_numbers(random, 2, 6, 37, 30), whole_numbers(random, 2, 5, 3, *taps)
    forward = ops.group_convolution(x, filters, **window)
    y = whole_numbers(random, *forward.shape)
    backward = ops.group_convolution_backprop_data(y, filters, x.shape[2:], **window)
    assert np.sum(np.float64(forward) * y) == np.sum(np.float64(backward) * x)


@pytest.mark.parametrize("seed", range(60))
def test_einsum_agrees_with_numpy(seed):
    random = np.random.default_rng(seed)
    extents = dict(zip("abcde", random.choice([1, 2, 5, 7], 5), strict=True))
    count = random.integers(1, 5)
    inputs = ["".join(random.choice([*extents], random.integers(5))) for _ in range(count)]
    letters = random.permutation(sorted(set("".join(inputs))))
    equation = ",".join(inputs) + "->" + "".join(letters[: random.integers(len(letters) + 1)])
    arrays = [random.integers(-9, 10, [extents[x] for x in labels]) for labels in inputs]
    expected = np.einsum(equation, *arrays)
    for dtype in (np.int8, np.int64, np.float32):
        actual = ops.einsum([np.asarray(x, dtype) for x in arrays], equation)
        np.testing.assert_array_equal(actual, np.asarray(expected).astype(dtype))


def test_einsum_of_two_rounds_correctly_through_its_steps():
    random = np.random.default_rng(0)
    a, b = np.float32(random.standard_normal((2, 40, 30)))
    a[:, :2] = [1e20, -1e20]
    spread = np.repeat(a, 30, axis=1), np.tile(b, 30)
    assert_same(ops.einsum([a, b], "ix,jy->ij"), ops.matmul(*spread, transpose_b=True))


def test_einsum_does_not_multiply_out_long_sums_that_cancel():
    random = np.random.default_rng(0)
    a, b = np.float32(random.standard_normal((2, 300_000)))
    b = np.concatenate([b, np.float32([3]), -b])
    assert_same(ops.einsum([a, b], "i,j->i"), 3 * a)
    assert ops.einsum([b, b], "i,j->") == 9


def test_einsum_condenses_sums_of_any_range():
    random = np.random.default_rng(0)
    a, b = np.float32(random.standard_normal((2, 3, 4, 70)) * 2.0 ** random.integers(-140, -20, 70))
    a[..., :4] = [1e30, -1e30, 1, 0]
    a[0, 0, :8], b[0, 0] = [3e38] * 7 + [-3e38], [1e-3, -1e-3] + [1e-44] * 68
    a[2, 1, 5] = np.nan
    spread = np.repeat(a, 70, axis=2).reshape(3, -1), np.tile(b, 70).reshape(3, -1)
    assert_same(ops.einsum([a, b], "isx,jsy->ij"), ops.matmul(*spread, transpose_b=True))


@pytest.mark.parametrize("shape", [(150, 150), (9, 17, 17)])
def test_large_inverse(shape):
    data = np.random.default_rng(0).standard_normal(shape)
    threads, results = opref.num_threads(), []
    try:
        for count in (1, 3):
            opref.set_num_threads(count)
            results.append(ops.inverse(data))
    finally:
        opref.set_num_threads(threads)
    assert_same(*results)
    assert np.abs(results[0] @ data - np.eye(shape[-1])).max() < 1e-10


def test_a_wrong_large_inverse_fails():
    data = np.float32(np.random.default_rng(0).standard_normal((100, 100)))
    x = opref.parameter("f32", data.shape)
    model, right = opref.Model([ops.inverse(x)], [x]), ops.inverse(data)
    assert opref.check(model, [data], [right]).passed
    for wrong in (right.T, right * np.float32(1.01)):
        assert opref.check(model, [data], [wrong]).outcome == "fail"
