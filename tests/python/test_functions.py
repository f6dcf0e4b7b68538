"""The trigonometric functions and soft activations: verdicts, and integers in bulk."""

import gmpy2
import numpy as np
import pytest

import opref
from opref import ops
from python.test_known_faults import NAMES, as_model

# Each row: the call, a plugin's result, and the verdict on it.
TABLE = """
sin(f32([1, 2])) | f32([0.8414712, 0.9092974]) | pass
sin(f32([1, 2])) | f32([0.8415, 0.9092974]) | fail
sin(f32([10000, 1])) | f32([-0.3066, 0.841471]) | pass
sin(f32([10000, 1])) | f32([-0.32, 0.841471]) | fail
sin(f32([1e10])) | f32([-0.48750606]) | pass
sin(f32([1e10])) | f32([0.9]) | differs
sin(f32([1e10])) | f32([nan]) | fail
cos(f32([1e10])) | f32([5]) | fail
cos(f32([inf])) | f32([1]) | fail
cos(f32([0])) | f32([1.0000001]) | differs
tan(f32([1e10])) | f32([5]) | differs
tan(f32([1.5])) | f32([14.1015]) | pass
tan(f32([1.5])) | f32([14.102]) | fail
sin(i32([2])) | i32([0]) | differs
sin(i32([0])) | i32([1]) | fail
cos(u8([3, 0])) | u8([255, 1]) | pass
cos(u8([2])) | u8([255]) | fail
tan(i32([1])) | i32([1]) | fail
tan(i8([11])) | i8([30]) | pass
asin(i32([2, 1])) | i32([-(2**31), 2]) | pass
asin(f32([1.5])) | f32([1.5707964]) | fail
sinh(i32([30, 3])) | i32([-(2**31), 10]) | pass
sinh(i32([3])) | i32([12]) | fail
sinh(f32([89])) | f32([inf]) | differs
asinh(f32([3e38])) | f32([inf]) | fail
asinh(f32([-1e4])) | f32([-inf]) | fail
atanh(i32([1, 2])) | i32([2147483520, -(2**31)]) | fail
erfinv(f32([1])) | f32([3.83]) | fail
elu(f32([-1e-4]), 1000) | f32([-0.10002]) | pass
elu(f32([-1e-4]), 1) | f32([-1.1e-4]) | fail
selu(f32([-1e-4]), f32([100]), f32([10])) | f32([-0.10002]) | pass
selu(f32([-1, 1]), f32([2]), f32([3])) | f32([-3.7927234, 1]) | fail
selu(f32([1]), f32([nan]), f32([2])) | f32([nan]) | differs
hard_sigmoid(f32([nan]), f32(0.2), f32(0.5)) | f32([1]) | differs
hard_sigmoid(f32([nan, 0]), f32(0.2), f32(0.5)) | f32([1, 1]) | fail
hsigmoid(f32([nan])) | f32([0]) | differs
softplus(f32([-20, -16, 1])) | f32([-1.9073486e-06, 9.536743e-07, 1.3132616]) | differs
softplus(f32([10])) | f32([10]) | fail
softplus(f64([20])) | f64([20]) | pass
softplus(f64([13])) | f64([13]) | fail
softplus(f16([12])) | f16([inf]) | fail
mish(f32([-inf])) | f32([nan]) | differs
mish(f32([100])) | f32([nan]) | fail
softsign(f32([inf, 3e38])) | f32([nan, 0]) | differs
softsign(f32([1e30])) | f32([0]) | fail
"""


@pytest.mark.parametrize("row", TABLE.strip().splitlines())
def test_verdict(row):
    call, answer, outcome = row.split(" | ")
    model, inputs = as_model(call)
    assert opref.check(model, inputs, model.evaluate(inputs)).outcome == "pass"
    verdict = opref.check(model, inputs, [eval(answer, NAMES)])
    assert verdict.outcome == outcome, verdict


@pytest.mark.parametrize("name", ["sin", "cos", "tan"])
def test_a_rounded_angle_may_land_anywhere_between_its_ends(name):
    """In f16 these products are off by up to several turns."""
    x = opref.parameter("f16", [1], name="x")
    model = opref.Model([getattr(ops, name)(ops.multiply(x, np.float16(77.7)))], [x])
    for value in np.random.default_rng(0).uniform(1, 400, (200, 1)).astype(np.float16):
        for angle in (value * np.float16(77.7), value.astype(float) * float(np.float16(77.7))):
            answer = getattr(np, name)(angle.astype(float)).astype(np.float16)
            assert opref.check(model, [value], [answer]).outcome != "fail"


def test_a_rounded_angle_does_not_excuse_a_wrong_result():
    model, inputs = as_model("sin(multiply(f32([0.3, 15.707963]), f32(0.1)))")
    assert opref.check(model, inputs, [np.float32([0.0299955, 0.9999])]).outcome == "fail"


@pytest.mark.parametrize("name", ["sin", "cos", "tan", "atan", "sinh", "cosh", "asinh", "acosh"])
def test_integers_of_every_size_are_exact(name):
    random = np.random.default_rng(0)
    x = random.integers(-(2**63), 2**63, 3000) >> random.integers(0, 64, 3000)
    x[::10] = np.arange(300) % 100 - 50
    with gmpy2.context(precision=256):
        exact = [getattr(gmpy2, name)(gmpy2.mpfr(value)) for value in x.tolist()]
        wanted = [
            0 if gmpy2.is_nan(y) else int(min(max(gmpy2.rint(y), -(2**63)), 2**63 - 1))
            for y in exact
        ]
    assert getattr(ops, name)(x).tolist() == wanted


@pytest.mark.parametrize("alpha", [0.7, -0.1, 1.5, 1 / 3, 0.5 + 2**-45, 1e30])
def test_elu_near_zero_where_alpha_gives_near_ties(alpha):
    random = np.random.default_rng(0)
    x = np.float32(-random.integers(1, 2**24, 3000) * 2.0 ** random.integers(-170, -50, 3000))
    x[::2] = -random.integers(2**23, 2**24, 1500) * 2.0 ** random.integers(-85, -55, 1500)
    with gmpy2.context(precision=512):
        exact = [alpha * gmpy2.expm1(gmpy2.mpfr(value)) for value in x.tolist()]
    with gmpy2.ieee(32):
        wanted = np.float32([float(+y) for y in exact])
    assert ops.elu(x, alpha).tobytes() == wanted.tobytes()
