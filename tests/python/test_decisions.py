"""Roundings, remainders, logic, conversions and quantization: hard data, bounds and verdicts."""

import re

import numpy as np
import pytest

import opref
from opref import _core, ops
from opref.spec import definition
from opref.values import make_op
from python.test_known_faults import NAMES, as_model
from support import assert_same, f32

# Each row: the call, a plugin's result, and the verdict on that.
TABLE = """
floor(f32([2.9999998, 3])) | f32([3, 3]) | fail
floor(f32([-(2**-149), 5])) | f32([0, 5]) | differs
ceiling(f32([-0.5])) | f32([0]) | differs
round(f32([0.49999997, 8388609]), "half_away_from_zero") | f32([1, 8388610]) | fail
round(f32([2.5])) | f32([3]) | fail
sign(f32([nan])) | f32([0]) | fail
floor(divide(f32([123]), f32([41]))) | f32([2]) | pass
floor(divide(f32([123]), f32([41]))) | f32([4]) | fail
floor(divide(f32([123]), f32([41]))) | f32([2.5]) | fail
transpose(floor(divide(f32([[123]]), f32([41]))), [1, 0]) | f32([[2.5]]) | fail
floor(divide(f32([124]), f32([41]))) | f32([2]) | fail
negative(f64([1e100, 1 + 2**-40])) | f64([-MAX, -1]) | fail
negative(i8([-128])) | i8([127]) | differs
mod(f32([4.2]), f32([1.4])) | f32([0]) | pass
mod(f32([4.2]), f32([1.4])) | f32([0.7]) | fail
mod(f32([4.2]), f32([1.4])) | f32([2.8]) | fail
mod(f32([-7]), f32([3])) | f32([2]) | fail
mod(f32([1]), f32([inf])) | f32([nan]) | differs
mod(f32([1, 5]), f32([0, 3])) | f32([7, 2]) | pass
mod(i32([1, 5]), i32([0, 3])) | i32([7, 1]) | fail
floor_mod(f32([-7]), f32([3])) | f32([-1]) | fail
floor_mod(f32([1e30]), f32([7])) | f32([0]) | inconclusive
floor_mod(i64([16777217, -7]), i64([2, 3])) | i64([0, 2]) | fail
is_nan(exp(f32([1]))) | boolean([1]) | fail
is_inf(multiply(f32([MAX]), exp(f32([0])))) | boolean([1]) | pass
logical_not(less(exp(f32([0])), f32([1]))) | boolean([0]) | pass
logical_and(less(exp(f32([0])), f32([1])), boolean([1])) | boolean([1]) | pass
logical_and(less(exp(f32([0])), f32([1])), boolean([0])) | boolean([1]) | fail
logical_or(less(exp(f32([0])), f32([1])), boolean([1])) | boolean([0]) | fail
bitwise_not(divide(i32([1, 4]), i32([0, 2]))) | i32([9, -3]) | pass
bitwise_left_shift(i32([1, 2**30, 3]), i32([32, 2, 1])) | i32([1, 9, 6]) | pass
bitwise_left_shift(u8([200]), u8([1])) | u8([255]) | fail
bitwise_right_shift(i8([-8]), i8([1])) | i8([124]) | differs
bitwise_right_shift(i32([8]), i32([1])) | i32([16]) | fail
convert_like(f32([3e9, 2.5]), i32([0])) | i32([0, 3]) | differs
convert_like(convert_like(f32([70000]), f16(0)), f32(0)) | f32([70000]) | differs
convert_like(f64([1.0004882812509095]), f16(0)) | f16([1]) | fail
convert_promote_types(u8([1]), i32(300), True, True)[1] | u8(255) | fail
convert_promote_types(i8([1]), i32(300), True, True)[1] | i8(127) | differs
fake_quantize(f32([0.5, 1.5, 2.5, 3.5]), 0, 4, 0, 4, 5) | f32([1, 2, 3, 4]) | differs
fake_quantize(f32([2.5]), 0, 4, 0, 4, 5) | f32([1]) | fail
fake_quantize(f32([2.5]), 0, 4, 0, 4, 5) | f32([2.5]) | fail
fake_quantize(f32([2.4999]), 0, 4, 0, 4, 5) | f32([3]) | fail
fake_quantize(f32([2.2]), 0, 4, 0, 4, 5) | f32([2.0000005]) | pass
fake_quantize(f32([2.2]), 0, 4, 0, 4, 5) | f32([2.0001]) | fail
fake_quantize(f32([1]), 1, 1, 0, 1, 2) | f32([1]) | fail
fake_quantize(f32([nan]), 0, 4, 0, 4, 5) | f32([0]) | differs
fake_convert(f32([17]), 1) | f32([18]) | fail
fake_convert(f32([17 / 3]), 3) | f32([6]) | pass
fake_convert(f32([17 / 3]), 3) | f32([16 / 3]) | pass
fake_convert(f32([17 / 3]), 3) | f32([17 / 3]) | fail
fake_convert(f32([500]), 1) | f32([nan]) | fail
"""
ROWS = [row.split(" | ") for row in re.sub(r"\n  ", " ", TABLE).strip().splitlines()]


@pytest.mark.parametrize(("call", "given", "outcome"), ROWS)
def test_verdict(call, given, outcome):
    model, inputs = as_model(call)
    verdict = opref.check(model, inputs, [eval(given, NAMES)])
    assert verdict.outcome == outcome, verdict


def assert_meets_definition(name, inputs, **attributes):
    op = make_op(name, attributes, inputs)
    assert_same(op.evaluate(inputs, ""), definition.evaluate_op(op, inputs))


def with_neighbours(values):
    x = f32(values)
    return np.concatenate([x, np.nextafter(x, f32(np.inf)), np.nextafter(x, f32(-np.inf))])


def wide(random, count, reach):
    return f32(np.ldexp(random.uniform(-1, 1, count), random.integers(-reach, reach, count)))


@pytest.mark.parametrize("name", ["Mod-1", "FloorMod-1"])
def test_remainders_near_multiples_and_of_huge_quotients(name):
    random = np.random.default_rng(0)
    b = wide(random, 150, 60)
    a = with_neighbours(b * random.integers(1, 2 ** random.integers(1, 40, 150)))
    assert_meets_definition(name, [a, np.tile(b, 3)])
    assert_meets_definition(name, [wide(random, 400, 127), wide(random, 400, 127)])


@pytest.mark.parametrize("levels", [2, 3, 256, 65536, 2**28 + 1, 2**28 + 2, 2**53])
def test_levels_beside_ties_and_results_beside_rounding_boundaries(levels):
    random = np.random.default_rng(levels % 1000)
    # Limits far apart in size make sums that double cannot hold.
    limits = [
        np.ldexp(f32(random.integers(-9, 9, 100)), random.choice([0, 0, -70], 100))
        for _ in range(2)
    ]
    limits += [wide(random, 100, 70), f32(1 + random.integers(9, size=100) * 2.0**-23)]
    share = (random.integers(levels - 1, size=100) + 0.5) / (levels - 1)
    x = with_neighbours(limits[0] + share * (limits[1] - limits[0]))
    assert_meets_definition("FakeQuantize-1", [x, *(np.tile(y, 3) for y in limits)], levels=levels)


@pytest.mark.parametrize("levels", [2, 255, 256, 4096])
@pytest.mark.parametrize("shape", [(), (3, 1), (2, 1, 1)])
def test_shared_limits_give_what_limits_for_each_element_give(levels, shape):
    random = np.random.default_rng(levels)
    limits = [f32(random.uniform(*ends, shape)) for ends in [(-3, 0), (1, 4), (-9, 9), (-9, 9)]]
    size = (2, 3, 4 * levels + 101)
    # Mostly between levels and beyond the range, sometimes on a tie, and rarely no number.
    places = random.uniform(-0.2, 1.2, size) * (levels - 1)
    places = np.where(random.random(size) < 0.05, np.floor(places) + 0.5, places)
    x = f32(limits[0] + places / (levels - 1) * (limits[1] - limits[0]))
    x[..., 7], x[..., 40], x[..., -1] = np.nan, np.inf, -np.inf
    spread = [np.broadcast_to(limit, size).copy() for limit in limits]
    assert_same(ops.fake_quantize(x, *limits, levels), ops.fake_quantize(x, *spread, levels))


@pytest.mark.parametrize("destination", ["f8e4m3", "f8e5m2"])
def test_fake_convert_beside_ties(destination):
    random = np.random.default_rng(0)
    scale, shift = f32(random.choice([1, 3, 0.7, -4], 200)), wide(random, 200, 3)
    shift[::2] *= 2.0**-90
    ties = np.ldexp(random.integers(-32, 32, 200), random.integers(-19, 12, 200))
    inputs = [with_neighbours((ties + shift) / scale), np.tile(scale, 3), np.tile(shift, 3)]
    assert_meets_definition("FakeConvert-13", inputs, destination_type=destination)


@pytest.mark.parametrize(
    ("function", "bounds"),
    [
        (ops.negative, (-11, -9)),
        (ops.floor, (9, 11)),
        (lambda x: ops.mod(x, 8), (1, 3)),
        (lambda x: ops.mod(x, 5), (0, 4)),
        (lambda x: ops.mod(ops.negative(x), 8), (-3, -1)),
        (lambda x: ops.floor_mod(ops.negative(x), 8), (5, 7)),
        (lambda x: ops.floor_mod(x, -5), (-4, 0)),
        (lambda x: ops.convert_like(x, opref.parameter("i32", "?")), (9, 11)),
        (lambda x: ops.select(ops.logical_or(ops.less(x, 10), ops.less(x, 12)), x, 0), (9, 11)),
        (lambda x: ops.select(ops.logical_not(ops.less(x, 9)), x, 0), (9, 11)),
    ],
)
def test_bounds_of_a_size(function, bounds):
    value = function(ops.shape_of(opref.parameter("f32", "9..11")))
    assert list(value.call.outputs[0].bounds) == [bounds]


def quantized_network(seed, width, weight_error=1.0):
    """A model, its input, and what plain f32 arithmetic gives."""
    random = np.random.default_rng(seed)
    x = random.standard_normal((16, width), np.float32)
    value = parameter = opref.parameter("f32", x.shape)
    y = x
    low, high = f32(-3.1), f32(3.3)
    for layer in range(4):
        weights = f32(random.standard_normal((width, width)) / np.sqrt(width))
        value = ops.fake_quantize(ops.matmul(value, weights), low, high, low, high, 256)
        y = np.clip(y @ (weights * f32(weight_error if layer == 1 else 1)), low, high)
        y = np.rint((y - low) * (255 / (high - low))) * ((high - low) / 255) + low
    return opref.Model([value], [parameter]), [x], [y]


@pytest.mark.parametrize("width", [8, 96])
def test_the_screen_allows_flipped_levels_but_not_a_wrong_layer(width):
    for seed in range(8):
        verdict = opref.check(*quantized_network(seed, width))
        assert verdict.outcome == "pass", verdict
    assert opref.check(*quantized_network(0, width, 1.1)).outcome == "fail"


def test_a_plugin_may_store_a_decision_in_bf16():
    x = opref.parameter("f32", [200])
    model = opref.Model([ops.fake_quantize(x, -2.1, 2.3, -2.1, 2.3, 256)], [x])
    data = np.random.default_rng(0).standard_normal(200, np.float32)

    def stored(array):
        return _core.convert(_core.convert(array, "bf16"), "f32")

    outputs = [stored(model.evaluate([stored(data)])[0])]
    assert opref.check(model, [data], outputs, "bf16").outcome == "pass"
    assert opref.check(model, [data], outputs, "f32").outcome == "fail"
