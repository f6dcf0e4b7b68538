"""The generated suite catches the planted faults, and passes their kernels without them."""

from collections import Counter

import numpy as np
import pytest

from bench.faults.hunts import FAULTS, GOAL, PLAIN_TYPES, Hunt, only_moves_constants
from bench.faults.op_sets import ALL
from bench.faults.plugin import Fault
from opref.cases.generator import generate_cases


def hunt_in(op):
    """A part of the op's suite, for speed. What a part catches, the whole does."""
    cases = list(generate_cases([op], types=["f32", "f16", "bf16", "i64"])) or generate_cases([op])
    return Hunt(op, (case for case in cases if not only_moves_constants(case)))


def test_faults_are_caught_and_controls_pass():
    planted, missed, false_alarms = Counter(), [], []
    for hunt in map(hunt_in, ALL):
        planted.update(fault.kind for fault in hunt.faults)
        missed += [(x.kind, x.variant, hunt.op) for x in hunt.faults if not hunt.first_fail(x)]
        false_alarms += map(str, hunt.false_alarms())
    assert false_alarms == []
    assert planted.total() >= 40
    assert len(missed) <= (1 - GOAL) * planted.total(), missed
    # A kind with few pairs could vanish in the total.
    missed_kinds = Counter(kind for kind, *_ in missed)
    assert [kind for kind, count in planted.items() if missed_kinds[kind] > count / 3] == []


@pytest.mark.parametrize("op", ["MVN-6", "If-8", "Split-1"])
def test_a_plugin_with_no_fault_passes_packed_and_invalid_cases_too(op):
    hunt = Hunt(op, generate_cases([op]))
    none = Fault("none", "", [op], lambda call: call.right)
    assert any(case.violates for case in hunt.cases)
    assert hunt.outcomes(none).keys() == {"pass"}
    assert not hunt.tolerance_catches(none, "any")


@pytest.mark.parametrize(("factor", "is_seen"), [(1.002, True), (1.0005, False)])
def test_the_baseline_has_its_stated_tolerance(factor, is_seen):
    def scaled(call):
        [x] = call.right
        return [x * np.float32(factor) if x.dtype == np.float32 else x]

    hunt, fault = hunt_in("Exp-1"), Fault("scaled", "", ["Exp-1"], scaled)
    assert hunt.tolerance_catches(fault, PLAIN_TYPES) == is_seen
    assert hunt.first_fail(fault)


def test_no_pair_is_counted_twice():
    pairs = [(fault.kind, fault.variant, op) for fault in FAULTS for op in fault.ops]
    assert len(pairs) == len(set(pairs))
