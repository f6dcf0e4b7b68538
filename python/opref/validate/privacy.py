"""Takes a user's weights and data out of a case, so that it can be passed on."""

import math

import numpy as np

from opref import _core
from opref.arrays import INTEGER_TYPES, Array, element_type_of
from opref.cases.case import Case
from opref.validate.traits import data_operands

LONGEST_SHAPE = 8


def private_operands(case: Case) -> set[int]:
    """All but single numbers, and short lists that serve as axes or a shape."""
    data = data_operands(case)
    indices = {x.inputs[1] for x in case.steps if x.op.name.startswith("Gather")}
    return {
        number
        for number, array in case.tensors().items()
        if array.size > (1 if number in data | indices else LONGEST_SHAPE)
        or element_type_of(array) == "string"
    }


def has_weights_in_bodies(case: Case) -> bool:
    """Whether a body holds a constant of several elements. Those are not replaced."""
    return any(_holds_weights(step.op) for step in case.steps)


def _holds_weights(op: _core.Op) -> bool:
    for value in op.attributes.values():
        if isinstance(value, np.ndarray) and value.size > 1:
            return True
        if isinstance(value, _core.Body) and any(_holds_weights(x.op) for x in value.graph.nodes):
            return True
    return False


def anonymised(case: Case, numbers: set[int], seed: int) -> Case:
    """The case with random values of about the same size in those tensors."""
    random = np.random.default_rng(seed)
    for run in range(len(case.runs)):
        chosen = {x: array for x, array in case.tensors(run).items() if x in numbers and array.size}
        case = case.with_tensors({x: _random_like(a, random) for x, a in chosen.items()}, run)
    return case


def _random_like(array: Array, random: np.random.Generator) -> Array:
    element_type = element_type_of(array)
    if element_type == "string":
        return np.asarray(random.integers(100, size=array.shape)).astype(array.dtype)
    wide = np.nan_to_num(_core.convert(array, "f64"), nan=0, posinf=0, neginf=0)
    if element_type in INTEGER_TYPES | {"boolean"}:
        values = np.round(random.uniform(min(wide.min(), 0), wide.max(), array.shape))
    else:
        scale = math.ldexp(1, math.frexp(float(np.abs(wide / wide.size).sum()))[1])
        values = scale * random.standard_normal(array.shape)
    return _core.convert(np.asarray(np.abs(values) if wide.min() >= 0 else values), element_type)
