"""Padding and reordering at sizes that reach tiles and threads, in graphs, and before the judge."""

import numpy as np
import pytest

import opref
from opref import _core, ops
from opref.cases.case import single_op_case
from opref.cases.fusions import recipes
from opref.cases.planner import Draw
from opref.spec.calls import ARRAY_NAMES, calls_of
from support import assert_same, f32, i32

SHAPES = [(70001,), (3, 40003), (9001, 3), (2, 67, 131), (301, 5, 1), (3, 4, 31, 33, 2)]

each_size = pytest.mark.parametrize("element_type", ["u8", "u32", "u4", "string"])
each_shape = pytest.mark.parametrize("shape", SHAPES, ids=str)


def drawn(shape, element_type):
    values = np.random.default_rng(0).integers(2**63, size=shape)
    if element_type == "string":
        return (values % 1000).astype(_core.dtype("string"))
    return ops.convert(values, element_type)


def assert_moved(actual, x, move):
    """NumPy's `move` of the elements' numbers, from 1 on, says where each must land."""
    numbers = move(np.arange(1, x.size + 1).reshape(x.shape))
    assert_same(actual, np.concatenate([np.zeros(1, x.dtype), x.ravel()])[numbers])


@each_size
@each_shape
def test_pad_and_roll_match_numpy(element_type, shape):
    x, random = drawn(shape, element_type), np.random.default_rng(1)
    for mode in ("constant", "edge", "reflect", "symmetric"):
        pads = random.integers(np.minimum(shape, 9), size=(2, len(shape)))
        pads *= random.integers(3, size=len(shape)) > 0
        padded = ops.pad(x, *pads, pad_mode=mode)
        assert_moved(padded, x, lambda n, pads=pads, mode=mode: np.pad(n, pads.T, mode))
        assert_same(ops.pad(padded, *-pads, pad_mode="constant"), x)
    for axes in [(0,), (-1,), tuple(range(len(shape)))]:
        assert_moved(ops.roll(x, -37, list(axes)), x, lambda n, axes=axes: np.roll(n, -37, axes))


@each_size
@pytest.mark.parametrize("axes", [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)])
def test_long_sequences_are_reversed(element_type, axes):
    x = drawn((5, 7, 2051), element_type)
    batches, extent = (x.shape[axis] for axis in axes)
    lengths = np.random.default_rng(1).integers(1, extent + 1, batches)

    def move(numbers):
        for sequence, length in zip(np.moveaxis(numbers, axes, (0, 1)), lengths, strict=True):
            sequence[:length] = sequence[:length][::-1]
        return numbers

    assert_moved(ops.reverse_sequence(x, lengths, *axes), x, move)


@each_size
def test_large_patches_and_blocks(element_type):
    x = drawn((2, 3, 70, 141), element_type)

    def patches(numbers):
        padded = np.pad(numbers, [(0, 0), (0, 0), (1, 1), (1, 2)])
        taps = [padded[..., i : i + 70, j : j + 141 : 2] for i in range(3) for j in (0, 3)]
        return np.concatenate(taps, axis=1)

    assert_moved(ops.extract_image_patches(x, [3, 2], [1, 2], [1, 3], "same_upper"), x, patches)
    lists = [1, 1, 4, 3], [0, 0, 1, 2], [0, 0, 1, 1]
    assert_same(ops.batch_to_space(ops.space_to_batch(x, *lists), *lists), x)


def test_many_indices_are_marked():
    indices = np.random.default_rng(0).integers(-6, 7, (41, 1001))
    marks = ops.one_hot(indices, 5, True, False, 1, "normalize")
    assert_same(marks, (indices + 5 * (indices < 0))[:, None] == np.arange(5)[:, None])


def test_the_greatest_rank_can_be_split_further():
    x = i32([1, 2]).reshape([1] * 31 + [2])
    assert ops.tile(x, [2]).ravel().tolist() == [1, 2, 1, 2]
    assert ops.space_to_batch(x, [1] * 31 + [2], [0] * 32, [0] * 32).shape[0] == 2


def test_huge_attributes_cost_nothing_where_little_is_moved():
    huge = 2**31 - 1
    x = f32([[[[1, 2]]]])
    patches = ops.extract_image_patches(x, [1, 3], [huge, huge], [huge, huge], "same_upper")
    assert patches.ravel().tolist() == [0, 2, 0]
    assert ops.tile(f32([]), [2**63 - 1]).size == 0
    assert_same(ops.pad(f32([1]), [-(2**40)], [2**40], pad_mode="edge"), f32([1]))


def test_graphs_catch_a_pad_that_is_folded_into_a_max_pool():
    graphs = [x for r in recipes(Draw()) if r.first_layout for x in r.cases(Draw())]
    for window in ("MaxPool-14", "AvgPool-16", "Convolution-1", "GroupConvolution-1"):
        assert sum(x.op == f"Pad-12+{window}" for x in graphs) >= 2, window

    def folded(case):
        pad, pool = case.steps
        operands = [case.tensors()[x] for x in pad.inputs]
        return pool.op.evaluate([ops.pad(*operands, -np.inf, pad_mode="constant")])[:1]

    pools = [x for x in graphs if x.op == "Pad-12+MaxPool-14" and "zeros" in x.name]
    assert {opref.check(x.model(), x.inputs, folded(x)).outcome for x in pools} == {"fail"}


def test_zeros_from_a_pad_take_part_in_a_max_pool():
    x = opref.parameter("f32", [1, 1, 2])
    padded = ops.pad(x, [0, 0, 1], [0, 0, 1], pad_mode="constant")
    model = opref.Model(ops.max_pool(padded, kernel=[2], strides=[1])[:1], [x])
    inputs = [f32([[[-1, -2]]])]
    assert_same(model.evaluate(inputs), [f32([[[0, -1, 0]]])])
    assert opref.check(model, inputs, [f32([[[-1, -1, -2]]])]).outcome == "fail"


# Each row: the op, a call, a result other than the reference's, and the verdict on that.
VERDICTS = """
Pad-12 | pad(f32([1, 2]), [1], [0], pad_mode="reflect") | f32([1, 1, 2]) | fail
Pad-12 | pad(f32([1, 2]), [-1], [0], pad_mode="edge") | f32([1]) | fail
Pad-12 | pad(f8e8m0([2]), [1], [0], pad_mode="constant") | f8e8m0([1, 2]) | differs
Pad-12 | pad(f8e8m0([2]), [1], [0], pad_mode="constant") | f8e8m0([1, 1]) | fail
Pad-1 | pad(f32([1, 2]), [-1], [0], pad_mode="edge") | f32([1]) | pass
Pad-1 | pad(f32([1, 2]), [1], [0], pad_mode="edge") | f32([0, 1, 2]) | fail
Tile-1 | tile(f32([1, 2]), [2]) | f32([1, 1, 2, 2]) | fail
Tile-1 | tile(f32([1, 2]), [-1]) | f32([1, 2]) | differs
Reverse-1 | reverse(f32([[1, 2]]), [1, 1], "index") | f32([[1, 2]]) | differs
Reverse-1 | reverse(f32([[1, 2]]), boolean([1, 1]), "mask") | f32([[1, 2]]) | fail
ReverseSequence-1 | reverse_sequence(f32([[1, 2], [3, 4]]), [0, 2]) | f32([[9, 9], [4, 3]]) | pass
ReverseSequence-1 | reverse_sequence(f32([[1, 2], [3, 4]]), [0, 2]) | f32([[1, 2], [3, 4]]) | fail
ReverseSequence-1 | reverse_sequence(f32([[1], [3]]), f32([7, 1])) | f32([[9], [3]]) | pass
OneHot-1 | one_hot([-1, 0], 2, 1.0, 0.0, 0) | f32([[0, 1], [1, 0]]) | pass
OneHot-1 | one_hot([-1, 0], 2, 1.0, 0.0, 0) | f32([[0, 1], [0, 1]]) | fail
OneHot-1 | one_hot(u64([2**64 - 1]), 2, 1.0, 0.0, 1) | f32([[0, 1]]) | fail
OneHot-16 | one_hot([-1], 2, 1.0, 0.0, 1) | f32([[0, 1]]) | fail
Eye-9 | eye(1, 2, 1, output_type="f32") | f32([[0, 1.0000001]]) | fail
Equal-1 | equal(string(["a", "b"]), string("a")) | boolean([1, 0]) | pass
Equal-1 | equal(string(["a", "b"]), string("a")) | boolean([1, 1]) | fail
NotEqual-1 | not_equal(string(["a", "b"]), string("a")) | boolean([0, 0]) | fail
"""


@pytest.mark.parametrize("row", VERDICTS.strip().splitlines())
def test_verdict(row):
    op, expression, result, outcome = row.split(" | ")
    [call] = calls_of(op, expression)
    case = single_op_case(op, call.op, call.operands, [], 1)
    verdict = opref.check(case.model(), case.inputs, [eval(result, ARRAY_NAMES)])
    assert verdict.outcome == outcome, verdict


def test_an_index_in_doubt_opens_only_its_own_line():
    x = opref.parameter("f32", [2])
    indices = ops.convert(ops.exp(x), "i32")
    model = opref.Model([ops.one_hot(indices, 3, 1.0, 0.0, -1)], [x])
    inputs = [np.log(f32([2, 1.5]))]
    for first in ([0, 1, 0], [0, 0, 1]):
        assert opref.check(model, inputs, [f32([first, [0, 1, 0]])]).outcome != "fail"
    assert opref.check(model, inputs, [f32([[0, 0, 1], [1, 0, 0]])]).outcome != "pass"


def test_an_open_string_opens_only_its_own_comparison():
    indices = opref.parameter("i64", [2])
    words = np.array(["a", "b"], opref.dtype("string"))
    model = opref.Model([ops.equal(opref.opset7.gather(words, indices, 0), words)], [indices])
    inputs = [np.int64([5, 1])]
    for first in (False, True):
        assert opref.check(model, inputs, [np.array([first, True])]).outcome == "pass"
        assert opref.check(model, inputs, [np.array([first, False])]).outcome == "fail"


def test_rounding_errors_move_with_the_blocks():
    x = opref.parameter("f32", [1, 3])
    lists = i32([1, 2]), [0, 1], [0, 0]
    stacked = ops.space_to_batch(ops.exp(x), *lists)
    model = opref.Model([stacked, ops.batch_to_space(stacked, *lists)], [x])
    inputs = [f32([[1, 2, 3]])]
    near = [y * np.float32(1 + 2**-23) for y in model.evaluate(inputs)]
    assert opref.check(model, inputs, near).outcome == "pass"
    near[0][0, 0] = 1e-9  # The padding has no error.
    assert opref.check(model, inputs, near).outcome == "fail"
