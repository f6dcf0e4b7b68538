"""What the generated cases do not ask OpenVINO: its own Python's IR, and every promotion."""

import itertools

import numpy as np
import pytest

import opref
from opref import _core, ops
from opref.plugins.openvino import openvino
from support import assert_same

theirs = openvino.opset15


def parameter(element_type, shape):
    return theirs.parameter(shape, getattr(openvino.Type, element_type))


def read_back(output, inputs, folder):
    openvino.save_model(openvino.Model([output], inputs), folder / "m.xml", compress_to_fp16=False)
    return opref.read_model(folder / "m.xml")


def test_attention_with_a_scale_and_no_mask_loads(tmp_path):
    x, scale = parameter("f32", [1, 3, 4]), np.float32(0.25)
    output = theirs.scaled_dot_product_attention(x, x, x, scale=theirs.constant(scale))
    data = np.random.default_rng(0).standard_normal((1, 3, 4), np.float32)
    expected = ops.scaled_dot_product_attention(data, data, data, np.float32(0), scale)
    assert_same(read_back(output, [x], tmp_path).evaluate([data]), [expected])


@pytest.mark.parametrize(
    ("function", "count", "more"),
    [
        ("round", 1, ()),
        ("is_inf", 1, ()),
        ("floor_mod", 2, ()),
        ("convert_like", 2, ()),
        ("fake_convert", 2, ()),
        ("fake_quantize", 5, (256,)),
    ],
)
def test_default_attributes_load(function, count, more, tmp_path):
    inputs = [parameter("f32", [3]) for _ in range(count)]
    model = read_back(getattr(theirs, function)(*inputs, *more), inputs, tmp_path)
    data = [np.float32([2.5, -np.inf, 17.1]) + i for i in range(count)]
    assert_same(model.evaluate(data), [getattr(ops, function)(*data, *more)])


def test_every_pair_of_types_is_promoted_alike():
    def own(a, b, shape, *flags):
        operands = opref.parameter(a, shape), opref.parameter(b, [2])
        try:
            return ops.convert_promote_types(*operands, *flags)[0].element_type
        except opref.Error:
            return None

    def other(a, b, shape, *flags):
        try:
            node = theirs.convert_promote_types(parameter(a, shape), parameter(b, [2]), *flags)
        except RuntimeError:
            return None
        return node.get_output_element_type(0).get_type_name()

    types = _core.type_set(_core.find_op("ConvertPromoteTypes-14").inputs[0].type_set)
    for case in itertools.product(types, types, [[], [2]], [False, True], [False, True]):
        assert own(*case) == other(*case), case
