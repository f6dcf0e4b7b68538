"""What a failure may depend on, and how to take each such trait out of a case."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import ml_dtypes
import numpy as np

from opref import _core
from opref.arrays import INTEGER_TYPES, REAL_TYPES, Array, element_type_of
from opref.cases.case import Case
from opref.values import ports_for

ELEMENT_TYPE = "its element type"
EMPTY = "an empty tensor"
ORDINARY_MAGNITUDE = 2.0**5
ORDINARY_INTEGER = 9


@dataclass(frozen=True)
class ValueTrait:
    """A kind of element."""

    name: str
    types: frozenset[str]
    marks: Callable[[Array, float], Array]
    """Finds it among elements in f64, given the type's least normal number."""
    tamed: Callable[[Array], Array]
    """Ordinary values for such elements. They keep their signs, on which a fault may depend."""

    def find(self, array: Array) -> Array:
        """Where the array has the trait."""
        element_type = element_type_of(array)
        if element_type not in self.types:
            return np.zeros(array.shape, bool)
        is_float = element_type in REAL_TYPES - {"nf4"}
        least = float(ml_dtypes.finfo(array.dtype).smallest_normal) if is_float else 0
        return self.marks(_wide(array), least)

    def removed(self, case: Case) -> Case | None:
        """The case with ordinary values in their place; None if it has none."""
        data = data_operands(case)
        found = {x: array for x, array in case.tensors().items() if x in data}
        changed = {}
        for number, array in found.items():
            if (marked := self.find(array)).any():
                tame = _core.convert(np.asarray(self.tamed(_wide(array))), element_type_of(array))
                changed[number] = array.copy()
                changed[number][marked] = tame[marked]
        return case.with_tensors(changed) if changed else None


def _wide(array: Array) -> Array:
    wide = _core.convert(array, "f64")
    return np.where(np.isnan(wide), np.nan, wide)  # A signalling NaN would make NumPy warn.


def _mantissas(x: Array) -> Array:
    return np.asarray(np.frexp(x)[0])


VALUE_TRAITS = [
    ValueTrait("NaN", REAL_TYPES, lambda x, _: np.isnan(x), np.ones_like),
    ValueTrait("an infinity", REAL_TYPES, lambda x, _: np.isinf(x), np.sign),
    ValueTrait("-0", REAL_TYPES, lambda x, _: (x == 0) & np.signbit(x), np.zeros_like),
    ValueTrait(
        "a subnormal",
        REAL_TYPES,
        lambda x, least: (x != 0) & (abs(x) < min(least, 2**-12)),
        _mantissas,
    ),
    ValueTrait(
        "a large value",
        REAL_TYPES,
        lambda x, _: np.isfinite(x) & (abs(x) > ORDINARY_MAGNITUDE),
        _mantissas,
    ),
    ValueTrait(
        "a tiny value",
        REAL_TYPES,
        lambda x, least: (abs(x) >= least) & (x != 0) & (abs(x) < 2**-20),
        _mantissas,
    ),
    ValueTrait(
        "a large integer",
        INTEGER_TYPES,
        lambda x, _: abs(x) > ORDINARY_INTEGER,
        lambda x: np.sign(x) * (1 + abs(x) % ORDINARY_INTEGER),
    ),
]


def value_traits(arrays: Iterable[Array]) -> set[str]:
    """The kinds of element that the arrays hold."""
    return {x.name for array in arrays for x in VALUE_TRAITS if x.find(array).any()}


def data_operands(case: Case) -> set[int]:
    """The constants and inputs that hold data, rather than axes, indices or a condition."""
    found = set(case.outputs)
    for step in case.steps:
        ports = ports_for(_core.find_op(step.op.name).inputs, len(step.inputs))
        for number, port in zip(step.inputs, ports, strict=True):
            if port.variable or "f32" in _core.type_set(port.type_set):
                found.add(number)
    return found & case.tensors().keys()


def _without_earlier_runs(case: Case) -> Case | None:
    return replace(case, runs=case.runs[-1:]) if len(case.runs) > 1 else None


def _with_static_shapes(case: Case) -> Case | None:
    return replace(case, dynamic_axes={}) if case.dynamic_axes and len(case.runs) == 1 else None


def _with_data_at_run_time(case: Case) -> Case | None:
    data = data_operands(case)
    if len(case.runs) > 1 or not data & case.constants.keys():
        return None
    return case.with_constants(case.constants.keys() - data)


def _with_constant_indices(case: Case) -> Case | None:
    indices = case.runs[-1].keys() - data_operands(case)
    if len(case.runs) > 1 or not indices:
        return None
    return case.with_constants(case.constants.keys() | indices)


def _in_f32(case: Case) -> Case | None:
    tensors = case.tensors()
    data = {x: tensors[x] for x in sorted(data_operands(case))}
    first = next(map(element_type_of, data.values()), "f32")
    if first in {"f32", "string"} or len(case.runs) > 1:
        return None
    alike = {x: array for x, array in data.items() if element_type_of(array) == first}
    return case.with_tensors({x: _core.convert(array, "f32") for x, array in alike.items()})


REMOVALS: dict[str, Callable[[Case], Case | None]] = {
    "an earlier run": _without_earlier_runs,
    "dynamic shapes": _with_static_shapes,
    "constant data": _with_data_at_run_time,
    "run-time indices": _with_constant_indices,
    **{trait.name: trait.removed for trait in VALUE_TRAITS},
    ELEMENT_TYPE: _in_f32,
}
"""Each gives the case without that trait, or None if it does not have it."""
