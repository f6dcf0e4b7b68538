"""Each kernel against its page's definition, on every case."""

import math

import numpy as np
import pytest

from conformance.vectors import OPS, vectors
from opref import _core
from opref.cases import generate_cases
from opref.cases.suite import Expected
from support import describe, difference, f32


def miss(actual, expected):
    if expected.upper is None or describe(actual) != describe(expected.value):
        return difference(actual, expected.value)
    low, value, high = (
        _core.convert(x, "f64").ravel() for x in (expected.value, actual, expected.upper)
    )
    inside = np.where(
        np.isnan(value), np.isnan(low) | np.isnan(high), (low <= value) & (value <= high)
    )
    wrong = [f"[{i}] is {value[i]}, outside {low[i]} to {high[i]}" for i in np.flatnonzero(~inside)]
    return "; ".join(wrong[:3]) or None


def is_tight(expected):
    """On ordinary data a bound leaves nearly every element one value, or a few bits of f64."""
    if expected.upper is None:
        return True
    low, high = (_core.convert(x, "f64").ravel() for x in (expected.value, expected.upper))
    finite = np.isfinite(low) & np.isfinite(high)
    low, high = low[finite], high[finite]
    return np.sum(high - low > 2.0**-40 * np.abs(high) + 2.0**-1000) <= 1 + low.size // 20


def test_cases_catch_a_sum_that_is_rounded_twice():
    def through_double(case):
        a, b = (x.astype(np.float64) for x in case.inputs)
        return np.float32([[math.fsum(row * column) for column in b.T] for row in a])

    [case] = [x for x in generate_cases(["MatMul"], ["f32"]) if x.name.endswith("/matrices/ties")]
    assert not np.array_equal(through_double(case), case.model().evaluate(case.inputs)[0])


@pytest.mark.parametrize("op", OPS)
def test_kernel_meets_definition(op):
    failures = []
    for case in vectors(op):
        outputs = case.model().evaluate(case.inputs())
        misses = [miss(*pair) for pair in zip(outputs, case.expected(), strict=True)]
        failures += [f"{case.name}: {text}" for text in misses if text]
        if case.name.endswith("/normal") and not all(map(is_tight, case.expected())):
            failures.append(f"{case.name}: the page's error bound is too loose to test anything")
    assert not failures, "\n".join([f"{len(failures)} cases fail", *failures[:15]])


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (f32([0.0]), Expected(f32([-0.0]))),
        (f32([1]), Expected(f32([[1]]))),
        (f32([3]), Expected(f32([1]), f32([2]))),
        (f32([np.nan]), Expected(f32([1]), f32([2]))),
        (f32([1]), Expected(f32([np.nan]), f32([np.nan]))),
    ],
)
def test_a_miss_is_seen(actual, expected):
    assert miss(actual, expected)
