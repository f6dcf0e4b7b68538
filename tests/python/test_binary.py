"""Ops on several operands, where the generated cases are too small or too tame to reach."""

import itertools
import operator

import numpy as np
import pytest

import opref
from opref import _core, ops
from opref.spec import definition
from support import assert_same, i32, i64

SHAPES = [
    ((3001, 3), (3,)),
    ((3001, 3), (3001, 1)),
    ((2, 300, 7, 7), (300, 1, 1)),
    ((900, 2, 2), (900, 1, 2)),
    ((7, 500, 1, 3), (500, 5, 1)),
    ((3, 1, 5, 1, 7, 1, 2), (11, 1, 13, 1, 3, 1)),
    ((41, 1, 17), (61, 17)),
    ((9, 1024), (1024,)),
    ((9, 1025), (1025,)),
    ((300, 1), (2500,)),
    ((40, 1), (5000,)),
    ((), (5000,)),
]


def drawn(random, element_type, shape):
    return _core.convert(np.asarray(random.integers(0, 8, shape)), element_type)


@pytest.mark.parametrize("element_type", ["f32", "f16", "f64", "i8", "i16", "i4"])
@pytest.mark.parametrize("shapes", SHAPES, ids=str)
def test_broadcasts_across_blocks_and_threads(shapes, element_type):
    random = np.random.default_rng(0)
    a, b = (drawn(random, element_type, shape) for shape in shapes)
    x, y = a.astype(np.int64), b.astype(np.int64)
    assert_same(ops.subtract(a, b), _core.convert(x - y, element_type))
    assert_same(ops.less(a, b), x < y)
    assert_same(ops.select(y > 3, a, b), _core.convert(np.where(y > 3, x, y), element_type))


@pytest.mark.parametrize("element_type", ["f32", "bf16", "f16"])
def test_squared_difference_near_rounding_boundaries(element_type):
    """`a` is near the root of a boundary, and `b` is what it lacks, or dust beside a tie."""
    random = np.random.default_rng(0)
    bits = {"f32": 24, "bf16": 8, "f16": 11}[element_type]
    boundaries = (2 * random.integers(2 ** (bits - 1), 2**bits, 2000) + 1) / 2**bits
    roots = np.sqrt(boundaries.astype(np.longdouble))
    whole = np.arange(200) + 2.0 ** (bits // 2)
    dust = np.ldexp(random.integers(-1, 2, 200), random.integers(-130, -10, 200))
    a = _core.convert(np.concatenate([roots.astype(np.float64), whole]), element_type)
    lacking = (a[:2000].astype(np.float64) - roots).astype(np.float64)
    b = _core.convert(np.concatenate([lacking, dust]), element_type)
    [exact] = definition.evaluate_op(_core.Op(_core.find_op("SquaredDifference-1"), {}, ""), [a, b])
    assert_same(ops.squared_difference(a, b), exact)


@pytest.mark.parametrize("dtype", [np.int32, np.uint32])
def test_quotients_just_beside_whole_numbers(dtype):
    random = np.random.default_rng(0)
    b = random.integers(2, 2 ** random.integers(2, 31, 5000))
    a = (np.iinfo(dtype).max - 1) // b * b + random.integers(-1, 2, 5000)
    if dtype == np.int32:
        a, b = (x * random.choice([-1, 1], 5000) for x in (a, b))
    assert_same(ops.divide(a.astype(dtype), b.astype(dtype)), (a // b).astype(dtype))


def test_division_by_zero_names_the_first_element():
    with pytest.raises(opref.Error, match=r'^Divide-1 "d": element \[0,1,0\] is an integer div'):
        ops.divide(np.ones((2, 3, 4), np.int32), i32([[1], [0], [0]]), name="d")
    assert ops.divide(np.ones((0, 2), np.int32), i32([0, 0])).shape == (0, 2)


def test_any_non_zero_byte_is_true():
    a, b = np.uint8([2, 4, 0]).view(bool), np.uint8([1, 0, 0]).view(bool)
    assert_same(ops.equal(a, b), np.array([True, False, True]))
    assert_same(ops.bitwise_and(a, b), np.array([True, False, False]))
    assert_same(ops.select(a, i32(1), i32(0)), i32([1, 1, 0]))


def within(low, high):
    """One integer of which inference knows only these bounds."""
    return ops.add(ops.shape_of(opref.parameter("f32", [f"0..{high - low}"])), low)


def bounds_of(value):
    known = value.call.outputs[0]
    return list(known.bounds) if known.value is None else [(x, x) for x in known.value.tolist()]


@pytest.mark.parametrize(
    ("function", "rule"),
    [
        (ops.subtract, operator.sub),
        (ops.multiply, operator.mul),
        (ops.divide, lambda a, b: a // b if b else None),
        (lambda a, b: ops.divide(a, b, pythondiv=False), lambda a, b: int(a / b) if b else None),
        (ops.maximum, max),
        (ops.minimum, min),
        (ops.equal, operator.eq),
        (ops.not_equal, operator.ne),
        (ops.less, operator.lt),
        (ops.less_equal, operator.le),
        (ops.greater, operator.gt),
        (ops.greater_equal, operator.ge),
        (lambda a, b: ops.select(ops.less(a, 0), b, 9), lambda a, b: b if a < 0 else 9),
    ],
)
def test_bounds_are_the_tightest(function, rule):
    ranges = list(itertools.combinations_with_replacement([-7, -2, 0, 1, 5], 2))
    for a, b in itertools.product(ranges, repeat=2):
        pairs = itertools.product(range(a[0], a[1] + 1), range(b[0], b[1] + 1))
        results = {rule(*pair) for pair in pairs} - {None}
        expected = [(min(results), max(results))] if results else []
        assert bounds_of(function(within(*a), within(*b))) == expected, (a, b)


def test_shape_subgraphs_keep_what_is_known():
    x = opref.parameter("f32", "?,2..8,12")
    shape = ops.shape_of(x)
    target = ops.select(ops.equal(shape, -1), 1, shape)
    target = ops.divide(ops.multiply(target, i64([1, 4, 1])), i64([1, 1, 4]))
    assert str(ops.reshape(opref.parameter("f32", "?"), target, False).shape) == "[?,8..32,3]"
