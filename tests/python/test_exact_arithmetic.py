"""The numbers that the pages' definitions compute on."""

import math
import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from opref.spec.element_types import ElementType
from opref.spec.prelude.functions import exp
from opref.spec.prelude.numbers import divide, floor, inf, is_nan, maximum
from opref.spec.reals import Undecided, real, working_precision


@pytest.fixture(autouse=True, scope="module")
def precision():
    with working_precision(128):
        yield


@given(
    st.floats(),
    st.floats(),
    st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv]),
)
def test_one_rounded_operation_is_ieees(a, b, operation):
    with np.errstate(all="ignore"):
        expected = float(operation(np.float64(a), np.float64(b)))
    assert repr(ElementType("f64").nearest(operation(real(a), real(b)))) == repr(expected)


def test_intervals_decide_only_what_they_can():
    zero = exp(1) - exp(1)
    for question in (lambda: abs(zero) > 0, lambda: maximum(zero, 0) * inf, lambda: bool(zero)):
        with pytest.raises(Undecided):
            question()
    assert not is_nan(zero)
    assert floor(exp(40)) == 235385266837019985
    assert math.copysign(1, maximum(-exp(1), real(-0.0), 0)) == 1


def test_integers_divide_exactly_or_not_at_all():
    assert divide(2**63 + 2, 2) == 2**62 + 1
    assert is_nan(divide(0, 0))
    with pytest.raises(TypeError):
        ElementType("f32").nearest(1 / 3)
