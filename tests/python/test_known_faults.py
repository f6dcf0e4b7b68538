"""Small inputs on which runtimes go wrong: the right value, and the verdict on a wrong one."""

import re

import pytest

import opref
from opref import ops
from opref.spec.calls import ARRAY_NAMES
from support import assert_same

# Each row: the call, the right result, a wrong result, and the verdict on that.
TABLE = """
relu(f32([nan, -2, 3, -0.0])) | f32([nan, 0, 3, 0]) | f32([0, 0, 3, 0]) | differs
clamp(f32([nan, -1, 7]), 0, 6) | f32([nan, 0, 6]) | f32([0, 0, 6]) | differs
clamp(f32([-inf, inf]), -MAX, MAX) | f32([-MAX, MAX]) | f32([-inf, inf]) | fail
clamp(f32([-3, 5, inf]), -inf, inf) | f32([-3, 5, inf]) | f32([0, 0, 0]) | fail
exp(f32([nan, 0, 89, -inf])) | f32([nan, 1, inf, 0]) | f32([inf, 1, inf, 0]) | fail
exp(f32([88.5])) | f32([2.723088e38]) | f32([inf]) | differs
maximum(f32([nan, 1]), f32([1, nan])) | f32([nan, nan]) | f32([1, nan]) | differs
reduce_min(f32([1, nan, 7]), [0]) | f32(nan) | f32(7) | differs
max_pool(f32([[[-inf, -inf, 1, 2]]]), kernel=[2], strides=[2])[0] | f32([[[-inf, 2]]])
  | f32([[[-MAX, 2]]]) | fail
softmax(f32([[0, inf, 1]]), axis=-1) | f32([[nan, nan, nan]]) | f32([[0, nan, 0]]) | pass
convert(f32([nan, 0.25, -0.0]), "boolean") | boolean([1, 1, 0]) | boolean([0, 1, 0]) | differs
convert(convert(f32([70000, 1.0001]), "f16"), "f32") | f32([inf, 1]) | f32([7e4, 1.0001]) | differs
convert(f64([1.0004882812509095]), "f16") | f16([1.001]) | f16([1]) | fail
convert(f32([3e9, nan]), "i32") | i32([2**31 - 1, 0]) | i32([-(2**31), -(2**31)]) | pass
convert(i8([-1]), "u8") | u8([255]) | u8([0]) | fail
swish(f32([1e-45])) | f32([1e-45]) | f32([0]) | pass
greater(f32([nan, 1]), f32([0, nan])) | boolean([0, 0]) | boolean([1, 1]) | fail
add(i8([127, -128]), i8([1, -1])) | i8([-128, 127]) | i8([127, -128]) | differs
divide(i32([-7, 7, 7]), i32([2, -2, 2]), pythondiv=True) | i32([-4, -4, 3])
  | i32([-3, -3, 3]) | fail
divide(i32([16777217, 100000001]), i32([1, 3])) | i32([16777217, 33333333])
  | i32([16777216, 33333334]) | fail
divide(f32([1e-3]), f32([2**-130])) | f32([1.3611295e36]) | f32([inf]) | differs
abs(i64([-(2**32), 2**32 + 3])) | i64([2**32, 2**32 + 3]) | i64([0, 3]) | fail
abs(i64([2**62 + 1])) | i64([2**62 + 1]) | i64([2**62]) | fail
matmul(i32([[4097]]), i32([[4097]])) | i32([[16785409]]) | i32([[16785408]]) | fail
matmul(f32([[1e30, 1, -1e30]]), f32([[1], [1], [1]])) | f32([[1]]) | f32([[0]]) | inconclusive
matmul(i64([]).reshape(0, 1, 2), i64([]).reshape(0, 2, 1)) | i64([]).reshape(0, 1, 1)
  | i64([[[0]]]) | fail
equal(i32([16777216]), i32([16777217])) | boolean([0]) | boolean([1]) | fail
reduce_mean(i32([[1, 2, 2], [-1, -2, -2]]), [1]) | i32([1, -1]) | i32([2, -2]) | differs
reduce_prod(zeros(2, 0), [1]) | f32([1, 1]) | f32([0, 0]) | fail
reduce_mean(zeros(1, 0), [1]) | f32([nan]) | f32([0]) | pass
avg_pool(f32([[[1, 2, 3]]]), kernel=[2], strides=[2], pads_begin=[1], pads_end=[1],
  rounding_type="ceil_torch", exclude_pad=True) | f32([[[1, 2.5]]]) | f32([[[0.5, 2.5]]]) | fail
avg_pool(f32([[[2, 4, 6]]]), kernel=[2], strides=[2], rounding_type="ceil", exclude_pad=False)
  | f32([[[3, 6]]]) | f32([[[3, 3]]]) | pass
gather(f32([10, 20, 30]), i32([-1, 3, -4]), 0) | f32([30, 0, 0]) | f32([30, 30, 10]) | fail
slice(zeros(0, 2), [-1], [-9], [-1], [0]) | zeros(0, 2) | zeros(1, 2) | fail
transpose(reduce_max(f32([[[5, 1], [2, 7]]]), [1]), [1, 0]) | f32([[5], [7]])
  | f32([[5], [2]]) | fail
sqrt(i32([-4, 9])) | i32([0, 3]) | i32([-(2**31), 3]) | pass
log(i32([7])) | i32([1]) | i32([2]) | differs
add(i64([2**63 - 5]), i64([1])) | i64([2**63 - 4]) | i64([7]) | fail
add(i64([2**63 - 1]), i64([1])) | i64([-(2**63)]) | i64([2**63 - 1]) | differs
divide(f64([1]), f64([2**-200])) | f64([2**200]) | f64([nan]) | fail
max_pool(f32([[[3, 3]]]), kernel=[2], strides=[1])[1] | i64([[[0]]]) | i64([[[1]]]) | differs
max_pool(f32([[[3, 3, 0]]]), kernel=[3], strides=[1])[1] | i64([[[0]]]) | i64([[[2]]]) | fail
reduce_prod(f32([2**-99, 2**-99, 2**99, 2**99]), [0]) | f32(1) | f32(0) | differs
negative(f64([inf, 1e100, 1 + 2**-40])) | f64([-inf, -1e100, -1 - 2**-40])
  | f64([-MAX, -MAX, -1]) | fail
softplus(f32([-20, -16])) | f32([2.0611537e-09, 1.1253517e-07])
  | f32([-1.9073486e-06, 9.536743e-07]) | differs
softplus(f16([12])) | f16([12]) | f16([inf]) | fail
round(f32([0.49999997, 8388609]), mode="half_away_from_zero") | f32([0, 8388609])
  | f32([1, 8388610]) | fail
floor_mod(i64([16777217, -7]), i64([2, 3])) | i64([1, 2]) | i64([0, 2]) | fail
fake_quantize(f32([0.5, 1.5, 2.5, 3.5]), 0, 4, 0, 4, levels=5) | f32([0, 2, 2, 4])
  | f32([1, 2, 3, 4]) | differs
interpolate(f32([[[RAMP]]]), [6], [3], mode="nearest", shape_calculation_mode="sizes",
  nearest_mode="round_prefer_ceil") | f32([[[[1, 5, 8, 11, 15, 18]]]])
  | f32([[[[1, 5, 8, 11, 14, 18]]]]) | pass
max_pool(pad(f32([[[-1, -2]]]), [0, 0, 1], [0, 0, 1], pad_mode="constant"), kernel=[2],
  strides=[1])[0] | f32([[[0, -1, 0]]]) | f32([[[-1, -1, -2]]]) | fail
"""
ROWS = [row.split(" | ") for row in re.sub(r"\n  ", " ", TABLE).strip().splitlines()]
NAMES = ARRAY_NAMES | {"MAX": 3.4028234663852886e38, "RAMP": list(range(20))}


def as_model(call):
    """The call as a graph, with each array that an op is given as a run-time input."""
    parameters, inputs = [], []

    def on_parameters(function):
        def lifted(argument):
            if not hasattr(argument, "dtype"):
                return argument
            inputs.append(argument)
            parameters.append(opref.parameter(argument.dtype, argument.shape))
            return parameters[-1]

        return lambda *arguments, **attributes: function(*map(lifted, arguments), **attributes)

    output = eval(call, NAMES | {name: on_parameters(getattr(ops, name)) for name in ops.__all__})
    return opref.Model([output], parameters), inputs


@pytest.mark.parametrize(("call", "right", "wrong", "outcome"), ROWS, ids=[row[0] for row in ROWS])
def test_known_fault(call, right, wrong, outcome):
    model, inputs = as_model(call)
    assert_same(model.evaluate(inputs), [eval(right, NAMES)])
    assert opref.check(model, inputs, [eval(right, NAMES)]).outcome == "pass"
    verdict = opref.check(model, inputs, [eval(wrong, NAMES)])
    assert verdict.outcome == outcome, verdict
