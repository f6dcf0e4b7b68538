"""Looks for a fault in two ways: with the generated suite, and with a fixed tolerance."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from bench.faults import addressing, arithmetic, attributes, precision
from bench.faults.plugin import Fault, FaultyPlugin, Kernel
from opref import Profile, _core
from opref.arrays import REAL_TYPES, Array, element_type_of
from opref.cases.case import Case
from opref.cases.layouts import Input, layouts_of
from opref.validate.result import Result
from opref.validate.tester import Tester

FAULTS = [x for part in (arithmetic, precision, addressing, attributes) for x in part.faults()]
RTOL, ATOL = 1e-3, 1e-5
GOAL = 0.95
PLAIN_TYPES = "f32|integer|boolean"


class Hunt:
    """The cases of one op, made once for all of its faults."""

    def __init__(self, op: str, cases: Iterable[Case]) -> None:
        self.op = op
        self.faults = [fault for fault in FAULTS if op in fault.ops]
        self.cases = list(cases)

    def results(self, kernel: Kernel) -> Iterator[Result]:
        """What the suite makes of a plugin with this kernel."""
        tester = Tester(FaultyPlugin(self.op, kernel), Profile())
        # A family at a time, so that a hunt can stop early.
        for _, family in itertools.groupby(self.cases, lambda case: case.family):
            yield from (trial.result for trial in tester.test_all(family))

    def first_fail(self, fault: Fault) -> Result | None:
        """The case that catches the fault, if any does."""
        return next((x for x in self.results(fault.kernel) if x.outcome == "fail"), None)

    def outcomes(self, fault: Fault) -> Counter[str]:
        """How often each outcome occurs."""
        return Counter(result.outcome for result in self.results(fault.kernel))

    def false_alarms(self) -> Iterator[Result]:
        """The cases that fail, or do not run, with the faults turned off."""
        controls = dict.fromkeys(fault.control for fault in self.faults if fault.control)
        for control in controls:
            results = self.results(control)
            yield from (x for x in results if x.outcome in {"fail", "crash", "unsupported"})

    def tolerance_catches(self, fault: Fault, types: str) -> bool:
        """Whether the fixed tolerance sees the fault on plain random data of these types."""
        plugin, chosen = FaultyPlugin(self.op, fault.kernel), _core.type_set(types)
        for case, expected in self._plain_cases:
            if case.label.element_type in chosen:
                runner = plugin.compile(case.model())
                actual = [x for run in case.runs for x in runner(list(run.values()))]
                if not all(map(_is_close, actual, expected)):
                    return True
        return False

    @cached_property
    def _plain_cases(self) -> list[tuple[Case, list[Array]]]:
        """Each layout on standard normal data or small integers, with its expected outputs."""
        fixed = {
            (layout.name, i)
            for layout in layouts_of(_core.find_op(self.op))
            for i, operand in enumerate(layout.operands)
            if isinstance(operand, Input)
        }

        def standard(case: Case, position: int, array: Array) -> Array:
            # The suite's normal data has a deviation of 2.
            is_drawn = (case.label.layout, position) not in fixed
            if is_drawn and element_type_of(array) in REAL_TYPES:
                halved = np.asarray(array.astype(np.float64) / 2)
                return _core.convert(halved, element_type_of(array))
            return array

        plain = []
        for case in self.cases:
            if case.name.endswith("/normal") and not only_moves_constants(case):
                runs = [{i: standard(case, i, x) for i, x in run.items()} for run in case.runs]
                expected = [x for run in runs for x in case.model().evaluate(list(run.values()))]
                plain.append((replace(case, runs=tuple(runs)), expected))
        return plain


def only_moves_constants(case: Case) -> bool:
    """Whether the case repeats another with other operands constant, which no fault depends on."""
    return case.label.mode in {"weights", "constant", "runtime"}


def _is_close(actual: Array, expected: Array) -> bool:
    if (actual.shape, actual.dtype) != (expected.shape, expected.dtype):
        return False
    if element_type_of(expected) not in REAL_TYPES:
        return np.array_equal(actual, expected)
    wide = actual.astype(np.float64), expected.astype(np.float64)
    return np.allclose(*wide, rtol=RTOL, atol=ATOL, equal_nan=True)
