"""Made-up inputs stay within what the ops that they reach allow."""

import numpy as np
import pytest

import opref
from opref import ops
from opref.inputs import make_inputs

DATA = np.zeros((5, 3, 4), np.float32)
BEAMS = np.zeros((5, 30, 4), np.float32)


def zeros(*shape):
    return np.zeros(shape, np.float32)


def made_for(use, element_type, shape):
    x = opref.parameter(element_type, shape)
    model = opref.Model([use(x)], [x])
    [made] = make_inputs(model)
    model.evaluate([made.array])
    return made.array


@pytest.mark.parametrize(
    ("use", "element_type", "shape", "values"),
    [
        (lambda x: ops.gather_elements(DATA, x, axis=1), "i32", [5, 9, 4], range(3)),
        (lambda x: ops.gather_nd(DATA, x), "i64", [50, 1], range(5)),
        (lambda x: ops.gather_nd(DATA, x, batch_dims=1), "i64", [5, 9, 2], range(3)),
        (lambda x: ops.scatter_nd_update(DATA, x, zeros(50, 4)), "i32", [50, 2], range(3)),
        (lambda x: ops.scatter_update(DATA, x, zeros(5, 3, 50), -1), "u8", [50], range(4)),
        (lambda x: ops.scatter_elements_update(DATA, x, DATA, 1), "i64", [5, 3, 4], range(3)),
        (lambda x: ops.one_hot(ops.convert(x, "i32"), 3, 1, 0, axis=0), "i64", [50], range(3)),
        (lambda x: ops.reverse_sequence(zeros(50, 3), x), "f32", [50], range(1, 4)),
        (lambda x: ops.gather_tree(BEAMS, x, zeros(30) + 5, 9), "f32", [5, 30, 4], range(4)),
        (lambda x: ops.gather_tree(BEAMS, BEAMS, x, 9), "f32", [30], range(1, 6)),
        (lambda x: ops.segment_max(zeros(50), x, 3, fill_mode="zero"), "i32", [50], range(3)),
        (lambda x: ops.topk(zeros(1), x, axis=0, mode="max", sort="value")[0], "i64", [], [1]),
        (lambda x: ops.cum_sum(zeros(4), x), "i64", [], [0]),
        (lambda x: ops.string_tensor_pack([1] * 50, x, np.uint8([97] * 2)), "i64", [50], [1, 2]),
        (lambda x: ops.bitwise_left_shift(np.int8(1), x), "i8", [99], range(8)),
    ],
)
def test_an_input_takes_the_values_that_its_op_allows(use, element_type, shape, values):
    assert np.unique(made_for(use, element_type, shape)).tolist() == list(values)


def test_data_from_which_indices_are_computed_is_not_limited():
    def best(x):
        return ops.gather(DATA, ops.topk(x, 1, axis=1, mode="max", sort="value")[1], 0)

    assert made_for(best, "u8", [50, 5]).max() > 200
    assert made_for(lambda x: ops.gather(DATA, ops.convert(x, "i32"), 0), "f32", [50]).min() < 0
