"""Calling ops and models from Python."""

import inspect
import os
import re
import signal
import subprocess
import sys
import threading
import time

import ml_dtypes
import numpy as np
import pytest

import opref
from opref import _core, ops
from support import assert_same, f16, f32, f64, i32, i64, small_network


def test_arrays_in_give_arrays_out():
    assert_same(ops.clamp(np.float32([-1, 3, 7]), min=0, max=6), f32([0, 3, 6]))


def test_a_graph_value_in_gives_one_out(tmp_path):
    x = opref.parameter("f32", "1..8,3,?", name="x")
    y = opref.opset8.gather(x, [0, 2], 1)
    assert (str(y.element_type), str(y.shape)) == ("f32", "[1..8,2,?]")
    opref.Model([y], [x]).save(tmp_path / "model.xml")
    model = opref.read_model(tmp_path / "model.xml")
    assert [str(info) for info in model.inputs] == ["x: f32[1..8,3,?]"]
    assert_same(model.evaluate({"x": f32([[[1], [2], [3]]])}), [f32([[[1], [3]]])])


def test_opsets_hold_their_own_versions():
    data = f32([1, 2])
    assert_same(opref.opset8.gather(data, [5], 0), f32([0]))
    with pytest.raises(opref.Error, match=r"Gather-7: index 5 at element \[0\] is outside"):
        opref.opset7.gather(data, [5], 0)
    assert not hasattr(opref.opset1, "if_op")
    assert not hasattr(opref, "opset99")


def test_functions_have_signatures_and_their_pages_words():
    assert list(inspect.signature(ops.clamp).parameters) == ["data", "min", "max", "name"]
    assert "capped ReLU" in ops.clamp.__doc__


def test_importing_leaves_openvino_alone():
    code = "import sys, opref; opref.ops.relu([1.0]); assert 'openvino' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "layout",
    [
        np.asfortranarray,
        lambda x: x.astype(">f4"),
        lambda x: np.repeat(x, 2, axis=1)[:, ::2],
        lambda x: x[::-1].copy()[::-1],
        lambda x: np.frombuffer(b"\0" + x.tobytes(), np.float32, offset=1).reshape(x.shape),
    ],
)
def test_any_memory_layout_reads_the_same(layout):
    assert_same(ops.relu(layout(f32([[-1, 2, 3], [4, -5, 6]]))), f32([[0, 2, 3], [4, 0, 6]]))


def test_narrow_types_are_ml_dtypes():
    assert ops.convert(f32([1]), "bf16").dtype == ml_dtypes.bfloat16
    assert ops.add(np.array([7], ml_dtypes.int4), 1).tolist() == [-8]


def test_results_share_no_memory():
    x = opref.parameter("f32", "2")
    weights = f32([1, 2])
    y = ops.relu(x)
    model = opref.Model([x, opref.constant(weights), y, y], [x])
    weights[:] = 0
    given = f32([3, 4])
    outputs = model.evaluate([given])
    for output in outputs:
        output[...] += 1
    assert_same(
        [given, *outputs], [f32([3, 4]), f32([4, 5]), f32([2, 3]), f32([4, 5]), f32([4, 5])]
    )
    assert_same(model.evaluate([given])[1], f32([1, 2]))


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: ops.add(f16([1]), 2), f16([3])),
        (lambda: ops.add(1, 2.5), f32(3.5)),
        (lambda: ops.add(1, 2), i64(3)),
        (lambda: ops.convert([0.1], "f64"), f64([0.1])),
        (lambda: ops.range(0, 0.3, 0.1, "f64"), f64([0, 0.1, 0.2])),
        (lambda: ops.shape_of(ops.range(2**60, 2**60 + 3, 0.5, "f64")), i64([6])),
        (lambda: ops.convert([16777217.0], "i32"), i32([16777217])),
        (lambda: ops.add([np.float64(0.1)], 0), f64([0.1])),
        (lambda: ops.add(f32(0), 2**60 + 2**36 + 1), np.array(2**60 + 2**37, np.float32)),
    ],
)
def test_literals_take_a_fitting_type(call, expected):
    assert_same(call(), expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.add(i32([1]), 0.5), "0.5 is not a value of i32"),
        (lambda: ops.add(np.uint8([1]), -1), "-1 is not a value of u8"),
        (lambda: ops.add(f16([1]), 1e6), "outside the range of f16"),
        (lambda: opref.constant([100], "f4e2m1"), "outside the range of f4e2m1"),
        (lambda: ops.add(f32([1]), f64([1])), "input b is f64, but must match a, which is f32"),
        (lambda: ops.relu(np.complex64([1])), "complex64 is no element type"),
        (lambda: ops.relu([[1], [1, 2]]), "differ in length"),
        (lambda: ops.softmax(i32([[1]])), "input data is i32, but must be float"),
        (lambda: ops.softmax(f32([[1]]), axis=1.5), "attribute axis: 1.5 is no int"),
        (lambda: ops.convolution(f32([[[1]]]), f32([[[1]]]), np.float32([2.7])), "is no int[]"),
        (lambda: ops.clamp(i64([0]), 2**53 + 1, 2**62), "more digits"),
        (lambda: ops.add(1, 2, auto_broadcast="np"), '"np" is not one of none, numpy, pdpd'),
        (lambda: ops.convert(f32([1]), "FP16"), '"FP16" is not an element type'),
        (lambda: ops.convert(f32([1]), None), "None is not an element type"),
        (lambda: ops.add([opref.parameter("f32", "")], 1), "join them with concat"),
        (lambda: ops.clamp(f32([1]), 2, 1, name="relu6"), 'Clamp-1 "relu6" violates C1: min 2'),
        (lambda: opref.parameter("f32", "1,x"), "is not a shape"),
        (lambda: opref.Model([ops.relu(opref.parameter("f32", "2"))], []), "not among the inputs"),
        (
            lambda: opref.Model([ops.relu(x := opref.parameter("f32", "", "a"), name="a")], [x]),
            "several",
        ),
        (lambda: opref.set_num_threads(0), "must be from 1"),
    ],
)
def test_bad_calls_say_why(call, message):
    with pytest.raises(opref.Error, match=re.escape(message)):
        call()


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"image": f32(0)}, 'no input "image"; it has "x"'),
        ({}, 'input "x" is missing'),
        ([], "has 1 inputs, but 0 are given"),
        (f32([0]), "must be a list or a dict"),
        ([np.zeros((1, 3, 8, 8))], 'input "x" is f64[1,3,8,8], but must be f32[?,3,8,8]'),
        ([f32([0])], 'input "x" is f32[1], but must be f32[?,3,8,8]'),
    ],
)
def test_bad_inputs_say_why(inputs, message):
    with pytest.raises(opref.Error, match=re.escape(message)):
        small_network().evaluate(inputs)


def test_any_intermediate_can_be_asked_for():
    x = np.ones((2, 3, 8, 8), np.float32)
    logits, y = small_network().evaluate([x], outputs=["logits", "y"])
    assert_same(ops.softmax(logits), y)


def test_shapes_keep_their_static_dimensions_through_a_subgraph():
    x = opref.parameter("f32", "1..8,?,12")
    sizes = ops.gather(ops.convert(ops.shape_of(x), "i32"), [0, 1], 0)
    y = ops.reshape(x, ops.concat([sizes, [3, 4]], 0), False)
    assert str(y.shape) == "[1..8,?,3,4]"


def test_a_huge_unsigned_value_bounds_nothing():
    entries = ops.concat([np.uint64([2**64 - 1]), opref.parameter("u64", "1")], 0)
    y = ops.reshape(opref.parameter("f32", "6"), ops.convert(entries, "i64"), False)
    assert y.shape.contains(opref.Shape("3,2"))


def test_a_branch_that_cannot_run_matters_only_if_it_is_chosen():
    flag, x = opref.parameter("boolean", ""), opref.parameter("f32", "?", name="x")
    chosen = ops.if_op(flag, [x], then_body=lambda x: ops.add(x, f32([1] * 4)), else_body=ops.relu)
    model = opref.Model(chosen, [flag, x]).with_shapes({"x": "3"})
    assert_same(model.evaluate([False, [-1, 0, 1]]), [f32([0, 0, 1])])
    with pytest.raises(opref.Error, match=r"If-8 .* violates C2: Add-1 .* violates C1"):
        model.evaluate([True, [-1, 0, 1]])


def test_a_long_chain_needs_no_deep_stack(tmp_path):
    x = y = opref.parameter("i32", "")
    for _ in range(20_000):
        y = ops.add(y, x)
    opref.Model([y], [x]).save(tmp_path / "chain.xml")
    assert_same(opref.read_model(tmp_path / "chain.xml").evaluate([1]), [i32(20_001)])


def test_ctrl_c_stops_a_kernel_and_other_threads_run_meanwhile():
    # The product would take many minutes, and the timer fires only if the lock is released.
    a = np.ones((1, 8, 3000, 3000), np.float32)
    weights = np.ones((8, 8, 250, 250), np.float32)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        ops.convolution(a, weights)
    assert time.monotonic() - start < 60


def test_an_unknown_instruction_set_is_refused():
    code = "import opref; opref.ops.relu([1.0])"
    result = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"OPREF_ISA": "z80"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (
        f'OPREF_ISA is "z80", but this CPU runs {", ".join(_core.supported_isas())}'
        in result.stderr
    )


def test_a_numpy_scalar_is_a_tensor_of_rank_0():
    assert_same(opref._core.convert(np.float64(1.5), "f32"), np.array(1.5, np.float32))
