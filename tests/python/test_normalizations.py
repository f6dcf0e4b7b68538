"""Normalisations, adaptive pools and colours: the judge's verdicts, and sizes beyond the cases."""

import re

import numpy as np
import pytest

import opref
from opref import ops
from python.test_known_faults import NAMES, as_model
from support import assert_same

# Each row: the call, a plugin's result, and the verdict on that.
TABLE = """
batch_norm_inference(f32([[1, 2, 3]]).reshape(1, 1, 3), [1], [0], [2], [0], 0)
  | f32([[[nan, nan, nan]]]) | pass
normalize_l2(f32([-3, 0, nan]), NO_AXES, 1, "add") | f32([1, 0, 1]) | differs
normalize_l2(f32([-3, 0]), NO_AXES, 1, "add") | f32([-1, 0]) | fail
normalize_l2(f32([1, nan]), [0], 1, "max") | f32([1, nan]) | differs
normalize_l2(f32([1, nan]), [0], 1, "add") | f32([1, nan]) | fail
normalize_l2(f32([3, 4]), [0], 100, "max") | f32([0.03, 0.04]) | fail
grn(f32([[3, 4]]), 1e-3) | f32([[0.6, 0.8]]) | fail
lrn(f32([[2]]), [1], 3, 1, 0, 3) | f32([[1 / 6]]) | fail
lrn(f32([[2**40, 0, 0, 2]]), [1], 3, 1, 4, 3) | f32([[2**-40, 0, 0, 0.5]]) | fail
lrn(f32([[1, 2]]), [1], 2, 1, 0, 2) | f32([[0.2, 0.4]]) | inconclusive
adaptive_avg_pool(f32([[[2, 4]]]), [3]) | f32([[[2, 2, 4]]]) | fail
adaptive_avg_pool(f32([[[]]]), [1]) | f32([[[0]]]) | pass
adaptive_max_pool(f32([[[]]]), [1])[0] | f32([[[0]]]) | pass
adaptive_max_pool(f32([[[3, 3, 0]]]), [1])[1] | i64([[[1]]]) | differs
adaptive_max_pool(f32([[[3, 3, 0]]]), [1])[1] | i64([[[2]]]) | fail
adaptive_max_pool(f32([[[1, 2], [4, 3]]]), [1])[1] | i64([[[1], [2]]]) | fail
adaptive_max_pool(f32([[[-inf]]]), [1])[0] | f32([[[-MAX]]]) | fail
nv12_to_rgb(gray(u8, 20)) | pixels(u8, 4) | differs
nv12_to_rgb(gray(u8, 20)) | pixels(u8, 3) | fail
nv12_to_rgb(gray(u8, 141)) | pixels(u8, 145) | pass
nv12_to_rgb(gray(u8, 141)) | pixels(u8, 144) | fail
nv12_to_rgb(gray(u8, 255)) | pixels(u8, 254) | fail
i420_to_bgr(gray(f32, 20)) | pixels(f32, 5) | fail
i420_to_bgr(gray(f32, 20)) | pixels(f32, 4.65601) | pass
i420_to_bgr(gray(f32, 200)) | pixels(f32, 184 * 255 / 219) | fail
i420_to_bgr(gray(f32, nan)) | pixels(f32, 0) | differs
rgb_to_nv12(pixels(u8, 9), False)[1] | u8([[[[128, 129]]]]) | differs
rgb_to_nv12(pixels(u8, 9), False)[1] | u8([[[[128, 130]]]]) | fail
rgb_to_nv12(pixels(f32, 9), False)[1] | f32([[[[128, 128.00002]]]]) | pass
rgb_to_nv12(pixels(f32, 9), False)[1] | f32([[[[128, 128.01]]]]) | fail
softmax(f32(3), -1) | f32(0) | fail
"""
ROWS = [row.split(" | ") for row in re.sub(r"\n  ", " ", TABLE).strip().splitlines()]
SHORTHANDS = {
    "NO_AXES": "i64([])",
    r"gray\((\w+), (\w+)\)": r"\1([\2] * 4 + [128] * 2).reshape(1, 3, 2, 1)",
    r"pixels\((\w+), ([^)]+)\)": r"\1([\2] * 12).reshape(1, 2, 2, 3)",
}


def expanded(text):
    for short, long in SHORTHANDS.items():
        text = re.sub(short, long, text)
    return text


def outcome_of(function, inputs, result):
    parameters = [opref.parameter(x.dtype, x.shape) for x in inputs]
    return opref.check(opref.Model([function(*parameters)], parameters), inputs, [result]).outcome


def normal(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=2e-7, atol=1e-12)


@pytest.mark.parametrize(("call", "result", "outcome"), ROWS)
def test_verdict(call, result, outcome):
    model, inputs = as_model(expanded(call))
    assert opref.check(model, inputs, model.evaluate(inputs)).outcome == "pass"
    verdict = opref.check(model, inputs, [eval(expanded(result), NAMES)])
    assert verdict.outcome == outcome, verdict


@pytest.mark.parametrize(("epsilon", "outcome"), [(1e-5, "pass"), (1e-3, "fail"), (0, "fail")])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_batch_norm_may_be_folded_but_needs_its_epsilon(epsilon, outcome, dtype):
    gamma, beta, mean, variance = normal(4, 40) * dtype([[1], [1], [30], [0.01]])
    x, variance = normal(9, 40) + mean, abs(variance)
    factor = gamma / np.sqrt(variance + dtype(epsilon))
    assert outcome == outcome_of(
        lambda *given: ops.batch_norm_inference(*given, 1e-5),
        [x, gamma, beta, mean, variance],
        x * factor + (beta - mean * factor),
    )


@pytest.mark.parametrize(
    ("epsilon", "lost_degrees", "outcome"),
    [(1e-5, 0, "pass"), (1e-3, 0, "fail"), (1e-5, 1, "fail")],
)
def test_group_norm_may_be_folded_but_needs_its_statistics(epsilon, lost_degrees, outcome):
    x, (scale, bias) = normal(2, 6, 50) + 3, normal(2, 6, 1)
    mean, variance = x.mean(2, keepdims=True), x.var(2, keepdims=True, ddof=lost_degrees)
    factor = scale / np.sqrt(variance + np.float32(epsilon))
    assert outcome == outcome_of(
        lambda *given: ops.group_normalization(*given, 6, 1e-5),
        [x, scale.ravel(), bias.ravel()],
        x * factor + (bias - mean * factor),
    )


def test_doubt_in_a_byte_opens_only_what_reads_it():
    def graph(x):
        return ops.nv12_to_rgb(ops.convert(x, "u8"))

    x = np.float32([300, 50, 50, 50, 128, 128]).reshape(1, 3, 2, 1)
    assert outcome_of(graph, [x], graph(x % 256)) == "pass"
    assert outcome_of(graph, [x], graph(np.where(x == 50, 47, x))) == "fail"


@pytest.mark.parametrize("shape", [(700, 6, 1), (90, 12, 5), (3, 6, 1501), (2, 1200, 17)])
def test_channel_norms_across_blocks(shape):
    x, constants = normal(*shape), abs(normal(4, shape[1]))
    gamma, beta, mean, variance = np.float64(constants)[..., None]
    assert_close(
        ops.batch_norm_inference(x, *constants, 0.5),
        (x - mean) / np.sqrt(variance + 0.5) * gamma + beta,
    )
    groups = np.float64(x).reshape(shape[0], 3, -1)
    z = (groups - groups.mean(2, keepdims=True)) / np.sqrt(groups.var(2, keepdims=True) + 0.5)
    assert_close(
        ops.group_normalization(x, *constants[:2], 3, 0.5), z.reshape(shape) * gamma + beta
    )


@pytest.mark.parametrize("axes", [[1], [3], [0, 2, 3]])
def test_lrn_across_blocks(axes):
    x = normal(3, 9, 31, 37)
    padded = np.pad(np.float64(x) ** 2, [(2, 2) if i in axes else (0, 0) for i in range(4)])
    regions = np.lib.stride_tricks.sliding_window_view(padded, [5] * len(axes), axes)
    mean = regions.reshape(*x.shape, -1).mean(-1)
    assert_close(ops.lrn(x, axes, 3, 0.6, 2, 5), x / (2 + 3 * mean) ** 0.6)


def test_lrn_of_a_huge_size():
    assert_same(ops.lrn(np.float32([3, 4]), [0], 2.0**62, 0.5, 0, 2**62), np.float32([0.6, 0.8]))


@pytest.mark.parametrize(
    ("shape", "count"), [((3, 50, 1100), 7), ((2, 700, 9), 4), ((1, 2, 400_000), 1)]
)
def test_adaptive_pools_across_tiles(shape, count):
    x, n = np.round(8 * normal(*shape)) + 0, shape[2]
    starts = [i * n // count for i in range(count)]
    windows = [x[..., start : -(-(i + 1) * n // count)] for i, start in enumerate(starts)]
    means = np.stack([w.mean(2, np.float64) for w in windows], 2)
    assert_same(ops.adaptive_avg_pool(x, [count]), np.float32(means))
    indices = np.stack([w.argmax(2) for w in windows], 2) + starts
    assert_same(ops.adaptive_max_pool(x, [count]), [np.take_along_axis(x, indices, 2), indices])


def test_green_bytes_are_rounded_exactly():
    y, v = np.mgrid[:256, :256]
    for u in range(0, 256, 5):
        luma = np.uint8(y).repeat(2, 0).repeat(2, 1)[None, ..., None]
        uv = np.uint8(np.stack([np.full_like(v, u), v], 2))[None]
        green = 1164 * (y - 16) - 391 * (u - 128) - 813 * (v - 128)
        expected = np.uint8(np.rint(np.clip(green / 1000, 0, 255)))
        assert np.array_equal(ops.nv12_to_rgb(luma, uv)[0, ::2, 1::2, 1], expected)


@pytest.mark.parametrize("dtype", [np.uint8, np.float16, np.float32])
def test_colors_of_wide_rows_equal_those_of_their_strips(dtype):
    def in_strips(function, *planes):
        strips = zip(*(np.split(x, 5, 2) for x in planes), strict=True)
        return np.concatenate([function(*x) for x in strips], 2)

    rgb = np.clip(128 + 60 * normal(3, 20, 1150, 3), 0, 255).astype(dtype)
    assert_same(ops.rgb_to_nv12(rgb)[0], in_strips(lambda x: ops.rgb_to_nv12(x)[0], rgb))
    y, uv = ops.rgb_to_nv12(rgb, False)
    expected = in_strips(ops.nv12_to_rgb, y, uv)
    assert_same(ops.nv12_to_rgb(y, uv), expected)
    assert_same(ops.i420_to_rgb(y, uv[..., :1], uv[..., 1:]), expected)
