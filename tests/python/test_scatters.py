"""Scatters and their kin: sizes that the cases do not reach, and the judge's verdicts."""

import math
import re

import numpy as np
import pytest

import opref
from opref import ops
from python.test_known_faults import NAMES, as_model
from support import assert_same, f32, i32

# Each row: the call, a plugin's result, and the verdict on that.
TABLE = """
scatter_update(f32([1, 2]), i32([0, 0, 0]), f32([3, 9, 5]), 0) | f32([3, 2]) | pass
scatter_update(f32([1, 2]), i32([0, 0, 0]), f32([3, 9, 5]), 0) | f32([9, 2]) | pass
scatter_update(f32([1, 2]), i32([0, 0, 0]), f32([3, 9, 5]), 0) | f32([4, 2]) | fail
scatter_update(f32([1, 2]), i32([0, 0, 0]), f32([3, 9, 5]), 0) | f32([1, 2]) | fail
scatter_update(f32([1, 2]), i32([0, 0]), f32([nan, 5]), 0) | f32([nan, 2]) | pass
scatter_update(f32([1, 2]), i32([0, 0]), f32([nan, 5]), 0) | f32([7, 2]) | fail
scatter_update(i64([1]), i32([0, 0]), i64([2**60, 2**60 + 2]), 0) | i64([2**60]) | pass
scatter_update(i64([1]), i32([0, 0]), i64([2**60, 2**60 + 2]), 0) | i64([2**60 + 1]) | fail
scatter_update(string(["a"]), i32([0, 0]), string(["b", "c"]), 0) | string(["b"]) | pass
scatter_update(string(["a"]), i32([0, 0]), string(["b", "c"]), 0) | string(["a"]) | fail
scatter_update(f32([1, 2]), i32([-1]), f32([5]), 0) | f32([7, 7]) | pass
abs(scatter_update(i32([1, 2]), i32([0, 0]), i32([-3, 5]), 0)) | i32([5, 3]) | fail
scatter_elements_update(zeros(2, 2), i32([[1, 1]]), f32([[3, 5]]), 1) | f32([[0, 3], [0, 0]]) | pass
scatter_elements_update(zeros(2, 2), i32([[1, 1]]), f32([[3, 5]]), 1) | f32([[0, 8], [0, 0]]) | fail
scatter_elements_update(f32([1, 2]), i32([-1]), f32([5]), 0) | f32([1, 2]) | fail
scatter_elements_update(f32([1, 2]), i32([2]), f32([5]), 0) | f32([7, 7]) | pass
scatter_elements_update(f32([1]), i32([0]), f32([0.1]), 0) | f32([0.10000001]) | fail
scatter_elements_update(f32([1]), i32([0]), f32([nan]), 0) | f32([1]) | fail
scatter_elements_update(f32([1]), i32([0]), f32([nan]), 0, "max") | f32([1]) | differs
scatter_elements_update(f32([1, 0.1]), i32([0]), f32([0.3]), 0, "sum")
  | f32([1.3000001, 0.1]) | pass
scatter_elements_update(f32([1, 0.1]), i32([0]), f32([0.3]), 0, "sum")
  | f32([1.3, 0.10000001]) | fail
scatter_elements_update(f16([2048]), i32([0, 0]), f16([1, 1]), 0, "sum") | f16([2048]) | pass
scatter_elements_update(f32([2048]), i32([0, 0]), f32([1, 1]), 0, "sum") | f32([2050.0002]) | fail
scatter_elements_update(i32([-1]), i32([0]), i32([-2]), 0, "mean") | i32([-1]) | fail
scatter_elements_update(i8([100]), i32([0]), i8([100]), 0, "mean") | i8([-28]) | differs
scatter_elements_update(f32([1]), i32([0, 0]), f32([1, 2]), 0, "mean") | f32([1.3333335]) | pass
scatter_elements_update(f32([1]), i32([0, 0]), f32([1, 2]), 0, "mean") | f32([1.5]) | fail
scatter_nd_update(f32([1, 2]), i32([[1], [-1]]), f32([3, 5])) | f32([1, 3]) | pass
scatter_nd_update(f32([1.1]), i32([[0], [0]]), f32([999.1, -999]), "sub") | f32([1]) | pass
scatter_nd_update(f32([1.1]), i32([[0], [0]]), f32([999.1, -999]), "sub") | f32([1.001]) | fail
scatter_nd_update(f32([1.1]), i32([[0]]), f32([1.1]), "prod") | f32([1.2100002]) | pass
scatter_nd_update(f32([1.1]), i32([[0]]), f32([1.1]), "prod") | f32([1.210001]) | fail
scatter_nd_update(i8([127]), i32([[0]]), i8([1]), "sum") | i8([127]) | differs
gather_nd(f32([[1, 2], [3, 4]]), i32([[0, 2], [-1, 0]])) | f32([7, 3]) | pass
gather_nd(f32([[1, 2], [3, 4]]), i32([[0, 2], [-1, 0]])) | f32([7, 1]) | fail
gather_tree(i32([[[1, 2]], [[3, 4]]]), i32([[[7, 7]], [[5, 0]]]), [2], 9)
  | i32([[[0, 1]], [[0, 4]]]) | pass
gather_tree(i32([[[1, 2]], [[3, 4]]]), i32([[[7, 7]], [[5, 0]]]), [2], 9)
  | i32([[[0, 2]], [[0, 4]]]) | fail
segment_max(f32([1]), i32([1]), 2, fill_mode="lowest") | f32([-inf, 1]) | fail
segment_max(i32([1]), i32([1]), 2, fill_mode="lowest") | i32([0, 1]) | fail
abs(segment_max(f32([1]), i32([1]), 2, fill_mode="lowest")) | f32([3e38, 1]) | fail
segment_max(f32([1, 2]), i32([1, 0]), 2, fill_mode="zero") | f32([7, 7]) | pass
segment_max(f32([1, 2]), i32([0, 1]), 1, fill_mode="zero") | f32([2]) | differs
col2im(f32([[1, 2], [3, 4]]), [1, 3], [1, 2]) | f32([[[1, 3, 4]]]) | fail
string_tensor_pack(i32([0, 0]), i32([9, 1]), u8([97])) | string(["x", "a"]) | pass
string_tensor_pack(i32([0, 0]), i32([9, 1]), u8([97])) | string(["x", "b"]) | fail
"""
ROWS = [row.split(" | ") for row in re.sub(r"\n  ", " ", TABLE).strip().splitlines()]


@pytest.mark.parametrize(("call", "result", "outcome"), ROWS)
def test_verdict(call, result, outcome):
    model, inputs = as_model(call)
    verdict = opref.check(model, inputs, [eval(result, NAMES)])
    assert verdict.outcome == outcome, verdict


def test_a_later_op_allows_each_colliding_update():
    model, inputs = as_model("abs(scatter_update(f32([1, 90]), i32([0, 0]), f32([-3, 5]), 0))")
    assert opref.check(model, inputs, [f32([3, 90])]).outcome == "pass"


@pytest.mark.parametrize("scatter", [ops.scatter_update, ops.scatter_elements_update])
def test_a_shape_keeps_its_bounds(scatter):
    x = opref.parameter("f32", "2..5,?,7")
    assert str(ops.broadcast(f32(0), scatter(ops.shape_of(x), [1], [3], 0)).shape) == "[2..5,3,7]"


def test_an_error_names_the_index():
    indices = np.zeros((3000, 2), np.int64)
    indices[2500, 1] = -4
    message = r"index -4 at element \[2500,1\] is outside an axis of 3"
    with pytest.raises(opref.Error, match=message):
        ops.scatter_nd_update(
            np.zeros((5, 3), np.float32), indices, np.ones(3000, np.float32), "sum"
        )
    with pytest.raises(opref.Error, match=message):
        ops.gather_nd(np.zeros((5, 3, 0), np.float32), indices)


UFUNCS = {
    "sum": np.add,
    "sub": np.subtract,
    "prod": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
}


@pytest.mark.parametrize("reduction", UFUNCS)
@pytest.mark.parametrize("dtype", [np.float32, np.int16])
@pytest.mark.parametrize(
    ("rows", "picks", "length"),
    [(40_000, 50_000, 1), (90_000, 40, 1), (3, 2000, 1), (900, 4000, 7), (9, 30, 2500)],
)
def test_rows_of_every_size_combine_as_in_numpy(reduction, dtype, rows, picks, length):
    random = np.random.default_rng(0)
    values = [-1, 1] if reduction == "prod" else np.arange(-99, 99)
    data, updates = (random.choice(values, (n, length)).astype(dtype) for n in (rows, picks))
    indices = random.integers(-rows, rows, picks)
    expected = data.copy()
    UFUNCS[reduction].at(expected, indices, updates)
    np.testing.assert_array_equal(
        ops.scatter_nd_update(data, indices[:, None], updates, reduction), expected
    )


@pytest.mark.parametrize("axis", [0, 1, 2])
def test_many_planes_are_scattered_as_in_numpy(axis):
    random = np.random.default_rng(axis)
    data = random.integers(99, size=(61, 50, 43)).astype(np.float32)
    updates = random.integers(99, size=data.shape).astype(np.float32)
    indices = random.integers(40, size=data.shape)
    places = list(np.indices(data.shape))
    places[axis] = indices
    replaced, sums, counts = data.copy(), data.astype(np.float64), np.ones(data.shape)
    np.put_along_axis(replaced, indices, updates, axis)
    np.add.at(sums, tuple(places), updates)
    np.add.at(counts, tuple(places), 1)
    for reduction, expected in {"none": replaced, "sum": sums, "mean": sums / counts}.items():
        assert_same(
            ops.scatter_elements_update(data, indices, updates, axis, reduction),
            expected.astype(np.float32),
        )


@pytest.mark.parametrize("length", [1, 3, 200])
def test_a_term_beyond_double_breaks_a_tie_in_any_order(length):
    terms = f32([2**-24, 2**-90, 2**60, -(2**60)])
    data = np.ones((2, length), np.float32)
    for shift in range(len(terms)):
        updates = np.repeat(np.roll(terms, shift)[:, None], length, 1)
        y = ops.scatter_nd_update(data, i32([[1]] * 4), updates, "sum")
        assert_same(y, data * f32([[1], [1 + 2**-23]]))


def test_a_product_just_beside_a_tie_is_rounded_correctly():
    # (1 + e)(1 - e)(1 - e + e^2)(1 + e + e^2) is 1 - e^6, and 4099 * 4097 lies on a tie.
    e = 2**-11
    factors = f32([4097, 1 + e, 1 - e, 1 - e + e**2, 1 + e + e**2])
    y = ops.scatter_elements_update(f32([4099]), [0] * 5, factors, 0, "prod")
    assert_same(y, f32([4099 * 4097 - 1]))


def test_f64_sums_do_not_depend_on_the_threads():
    random = np.random.default_rng(0)
    operands = [
        random.normal(size=(700, 40)),
        random.integers(700, size=(20_000, 1)),
        random.normal(size=(20_000, 40)),
    ]
    results, before = [], opref.num_threads()
    for threads in (1, 3, before):
        opref.set_num_threads(threads)
        results.append(ops.scatter_nd_update(*operands, "sum"))
    assert_same(results[0], results[1])


@pytest.mark.parametrize("seed", range(60))
def test_col2im_adds_each_tap(seed):
    random = np.random.default_rng(seed)
    size, kernel = random.integers(1, 40, 2), random.integers(1, 6, 2)
    strides = random.integers(1, 5, 2)
    dilations, begin, end = random.integers(5, size=(3, 2))
    padded = size + begin + end
    windows = np.maximum((padded - (kernel - 1) * dilations - 1) // strides + 1, 0)
    data = random.integers(99, size=(23, *kernel, *windows)).astype(np.float32)
    image = np.zeros((23, *padded), np.float32)
    for tap in np.ndindex(*kernel):
        rows, columns = (np.arange(windows[a]) * strides[a] + tap[a] * dilations[a] for a in (0, 1))
        image[:, rows[:, None], columns] += data[:, *tap]
    lists = [x.tolist() for x in (strides, dilations, begin, end)]
    y = ops.col2im(data.reshape(23 * math.prod(kernel), math.prod(windows)), size, kernel, *lists)
    assert_same(y, image[:, begin[0] : begin[0] + size[0], begin[1] : begin[1] + size[1]])


def test_col2im_needs_no_memory_for_the_pixels_that_no_tap_reaches():
    taps = np.ones((1000 * 1000, 1), np.float32)
    [image] = ops.col2im(taps, [1000, 1000], [1000, 1000], [1000, 1000], [0, 0])
    assert (image[0, 0], np.count_nonzero(image)) == (1e6, 1)


def test_batches_of_a_beam_search_are_independent():
    random = np.random.default_rng(0)
    ids, parents = random.integers(30, size=(20, 150, 7)), random.integers(7, size=(20, 150, 7))
    lengths = random.integers(25, size=150)
    apart = [ops.gather_tree(ids[:, [b]], parents[:, [b]], lengths[[b]], 3) for b in range(150)]
    assert_same(ops.gather_tree(ids, parents, lengths, 3), np.concatenate(apart, 1))
