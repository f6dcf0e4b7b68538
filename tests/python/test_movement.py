"""Movement and Range at sizes that reach tiles, tables and threads, and on interval shapes."""

import itertools
import random

import numpy as np
import pytest

import opref
from opref import _core, ops
from opref.spec import definition
from support import assert_same, f32, f64, i64

LEAST, GREATEST = -(2**63), 2**63 - 1

each_size = pytest.mark.parametrize("element_type", ["u8", "u16", "u32", "u64", "u4", "string"])


def drawn(shape, element_type):
    values = np.random.default_rng(0).integers(2**63, size=shape)
    if element_type == "string":
        return (values % 1000).astype(_core.dtype("string"))
    return ops.convert(values, element_type)


def assert_moved(actual, expected):
    assert_same(actual, np.ascontiguousarray(expected))


@each_size
@pytest.mark.parametrize(
    ("shape", "order"),
    [
        ((515, 451), (1, 0)),
        ((3, 65, 13), (0, 2, 1)),
        ((2, 3, 37, 41), (0, 2, 3, 1)),
        ((2, 37, 41, 3), (0, 3, 1, 2)),
        ((2, 33, 5, 64), (0, 2, 1, 3)),
        ((41, 37, 5), (1, 0, 2)),
        ((41, 37, 17), (1, 0, 2)),
        ((701, 2, 3), (0, 2, 1)),
        ((301, 2, 2, 13), (0, 2, 1, 3)),
        ((17, 5, 70), (2, 1, 0)),
        ((2,) * 12, (3, 11, 0, 7, 5, 1, 9, 2, 10, 4, 8, 6)),
    ],
)
def test_transpose(shape, order, element_type):
    x = drawn(shape, element_type)
    assert_moved(ops.transpose(x, list(order)), x.transpose(order))


@each_size
def test_slices_and_broadcasts(element_type):
    x = drawn((70, 45, 40), element_type)
    for steps in itertools.product([1, -1, 2, -7], repeat=3):
        start = [1 if step > 0 else -2 for step in steps]
        stop = [GREATEST if step > 0 else LEAST for step in steps]
        expected = x[tuple(map(slice, start, stop, steps))]
        assert_moved(ops.slice(x, start, stop, list(steps)), expected)
    for shape, target in [((999, 1), (2, 999, 3)), ((3,), (999, 3)), ((40, 1, 1), (40, 3, 50))]:
        x = drawn(shape, element_type)
        assert_moved(ops.broadcast(x, list(target)), np.broadcast_to(x, target))


@each_size
def test_short_rows_reach_their_places(element_type):
    x = drawn((999, 20), element_type)
    parts = ops.variadic_split(x, 1, [1, 3, -1])
    assert_moved(parts[1], x[:, 1:4])
    assert_moved(ops.concat(parts, 1), x)


@pytest.mark.parametrize("axis", range(3))
def test_gather_elements(axis):
    x = drawn((31, 37, 41), "u32")
    shape = [45 if i == axis else extent for i, extent in enumerate(x.shape)]
    indices = np.random.default_rng(1).integers(-x.shape[axis], x.shape[axis], shape)
    assert_moved(ops.gather_elements(x, indices, axis), np.take_along_axis(x, indices, axis))


@pytest.mark.parametrize(
    ("start", "stop", "step", "output_type"),
    [
        (f32(2**-100), f32(2500), f32(1 + 2**-23), "f32"),
        (f32(-(2**-100)), f32(5000), f32(1), "f16"),
        (f64(-1.7e308), f64(1.7e308), f64(1e305), "f64"),
        (f64(-1.7e308), f64(1.7e308), f64(1e305), "f32"),
        (f64(-100), f64(200), f64(0.1), "f32"),
        (f64(0), f64(2**-1062), f64(2**-1074), "f32"),
        (f64(0), f64(2**-1062), f64(2**-1074), "f64"),
        (i64(2**60 + 1), i64(2**60 + 2**18), i64(127), "f64"),
        (f64(-1e30), f64(1e30), f64(1e27), "i64"),
    ],
)
def test_long_range(start, stop, step, output_type):
    op = _core.Op(_core.find_op("Range-4"), {"output_type": output_type})
    assert_same(op.evaluate([start, stop, step]), definition.evaluate_op(op, [start, stop, step]))


def between(low, high):
    """A list of one integer of which inference knows only the bounds."""
    return ops.add(ops.shape_of(opref.parameter("f32", f"0..{high - low}")), low)


def assert_spans(value, lengths):
    expected = opref.parameter("f32", f"{min(lengths)}..{max(lengths)}")
    assert str(value.shape) == str(expected.shape)


def drawn_bounds(choose, least, most):
    low = choose.randint(least, most)
    return low, low + choose.choice([0, 0, 1, 4])


def all_within(*bounds):
    return itertools.product(*(range(low, high + 1) for low, high in bounds))


def test_slice_and_range_infer_the_least_interval():
    choose = random.Random(0)
    for _ in range(300):
        extent = drawn_bounds(choose, 0, 6)
        numbers = [drawn_bounds(choose, -reach, reach) for reach in (8, 8, 3)]
        if numbers[2] == (0, 0):
            continue
        lists = [between(*bounds) for bounds in numbers]
        triples = [triple for triple in all_within(*numbers) if triple[2] != 0]
        assert_spans(ops.range(*map(ops.squeeze, lists), "i64"), [len(range(*x)) for x in triples])
        assert_spans(
            ops.slice(opref.parameter("f32", "{}..{}".format(*extent)), *lists),
            [
                len(range(size)[max(start, -size) : stop : step])
                for (size,), (start, stop, step) in itertools.product(all_within(extent), triples)
            ],
        )


def test_shapes_through_a_shape_subgraph():
    x = opref.parameter("f32", "1..8,2..,1..512,64")
    shape = ops.shape_of(x)
    length = ops.slice(shape, [2], [3], [1])
    assert str(ops.range(0, ops.squeeze(length), 1, "f32").shape) == "[1..512]"
    assert str(ops.range(0, ops.gather(shape, 1, 0), 1, "i64").shape) == "[2..]"
    assert str(ops.slice(np.zeros(300, "f"), [0], length, [1]).shape) == "[1..300]"
    assert str(ops.slice(x, [1], [GREATEST], [1], [1]).shape) == "[1..8,1..,1..512,64]"
    assert str(ops.slice(x, [-3], [GREATEST], [1], [1]).shape) == "[1..8,2..3,1..512,64]"
    assert str(ops.broadcast(np.zeros((7, 1), "f"), shape).shape) == "[1..8,2..,7,64]"
    assert str(ops.variadic_split(x, 2, [12, -1])[1].shape) == "[1..8,2..,..500,64]"
    assert str(ops.squeeze(x, [0, 1]).shape) == "[2..,1..512,64]"
    assert str(ops.squeeze(x, [0], allow_axis_skip=True).shape) == "[...]"


@pytest.mark.parametrize("unused", [[], [np.uint8(0)]])
def test_broadcast_1_keeps_its_inputs_in_ir(unused, tmp_path):
    x = opref.parameter("f32", [1])
    opref.Model([opref.opset1.broadcast(x, [2], *unused)], [x]).save(tmp_path / "model.xml")
    model = opref.read_model(tmp_path / "model.xml")
    [node] = [node for node in model.graph.nodes if node.op.name == "Broadcast-1"]
    assert len(node.inputs) == 2 + len(unused)
    assert_same(model.evaluate([f32([7])]), [f32([7, 7])])
