"""Inference on looser operands accepts what runs, and covers the shapes and values that result."""

import random

import pytest

import opref
from conformance.vectors import OPS
from opref import _core
from opref.arrays import INTEGER_TYPES, as_shape, element_type_of
from opref.cases.generator import basic_cases

ROUNDS = 40
SETS_OUTPUT_COUNT = {"VariadicSplit-1": 2}
"""The input whose shape must stay static, because it decides how many outputs there are."""


def loose_extent(extent, choose):
    low, high = max(extent - choose.randint(0, 3), 0), extent + choose.randint(0, 3)
    return choose.choice([extent, extent, "?", f"{low}..{high}", f"{low}..", f"..{high}"])


def bounded(array, choose):
    """A small integer array as inference sees it if it comes from dynamic shapes."""
    ops = opref.opset8
    values = array.ravel().tolist()
    sizes = ops.shape_of(opref.parameter("f32", [loose_extent(3, choose) for _ in values]))
    flat = ops.convert(ops.add(sizes, [x - 3 for x in values]), element_type_of(array))
    value = ops.reshape(flat, array.shape, False)
    return value.call.outputs[0]


def loosened(array, choose):
    is_small = 0 < array.size <= 32 and element_type_of(array) in INTEGER_TYPES
    roll = choose.random()
    if roll < 0.3:
        return _core.Operand(array)
    if roll < 0.6 and is_small and all(abs(x) < 2**31 for x in array.ravel().tolist()):
        return bounded(array, choose)
    shape = "..." if roll > 0.9 else [loose_extent(extent, choose) for extent in array.shape]
    element_type = "dynamic" if choose.random() < 0.15 else element_type_of(array)
    return _core.Operand(element_type, as_shape(shape))


def covers(inferred, actual):
    values = actual.ravel().tolist()
    return (
        inferred.element_type in {"dynamic", element_type_of(actual)}
        and inferred.shape.contains(as_shape(actual.shape))
        and (inferred.value is None or _core.to_bytes(inferred.value) == _core.to_bytes(actual))
        and all(
            low <= min(x, 2**63 - 1) <= high
            for (low, high), x in zip(inferred.bounds, values, strict=False)
        )
    )


@pytest.mark.parametrize("op", [op for op in OPS if _core.find_op(op).inputs])
def test_looser_operands_cover_the_result(op):
    choose = random.Random(op)
    cases = [
        x
        for x in basic_cases(op)
        if x.label.element_type in {"f32", "i32", "boolean", "string"}
        and x.name.endswith("/normal")
    ]
    assert cases
    for case in cases:
        model = case.model()
        node = next(node for node in model.graph.nodes if node.op.name == op)
        results = model.evaluate(case.inputs)
        for _ in range(ROUNDS):
            operands = [loosened(array, choose) for array in case.operands]
            if (i := SETS_OUTPUT_COUNT.get(op)) and not operands[i].shape.is_static:
                operands[i] = _core.Operand("i64", as_shape(case.operands[i].shape))
            given = f"{case.name} on {[(x.element_type, x.shape, x.bounds) for x in operands]}"
            try:
                inferred = node.op.propagate(operands)
            except opref.Error as error:
                pytest.fail(f"{given}: {error}")
            for output, result in zip(inferred, results, strict=True):
                assert covers(output, result), f"{given} gives {output.shape}, {output.bounds}"
