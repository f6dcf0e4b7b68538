"""The calls that pages show in their examples, edge cases and constraints."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np

import opref
from opref import _core, values
from opref.arrays import Array, from_literal
from opref.spec.page import page_of

ARRAY_NAMES: dict[str, Any] = {
    **{name: partial(from_literal, element_type=name) for name in _core.type_set("any")},
    "nan": math.nan,
    "inf": math.inf,
    "zeros": lambda *shape: np.zeros(shape, np.float32),
}
"""How pages write arrays: `f32([1, nan])`, `zeros(2, 3)`."""


def namespace(op: str) -> dict[str, Any]:
    """The names that a page's calls use: the newest ops, but this version of the page's own."""
    page = page_of(op)
    own: Callable[..., Any] = getattr(
        getattr(opref, f"opset{_core.find_op(op).opsets[0]}"), page.function
    )
    newest = {name: getattr(opref.ops, name) for name in opref.ops.__all__}
    return ARRAY_NAMES | newest | {page.function: own, "Model": opref.Model}


@dataclass(frozen=True)
class RecordedCall:
    """An op, and the arrays that it was called on."""

    op: _core.Op
    operands: list[Array]


@contextmanager
def recorded_calls() -> Iterator[list[RecordedCall]]:
    """Lists each op that is called on arrays meanwhile, whether or not it accepts them."""
    calls: list[RecordedCall] = []
    evaluate = values.evaluate_op

    def record(op: _core.Op, operands: list[Array], name: str) -> list[Array]:
        calls.append(RecordedCall(op, operands))
        return evaluate(op, operands, name)

    with patch.object(values, "evaluate_op", record):
        yield calls


def calls_of(op: str, expression: str) -> list[RecordedCall]:
    """The calls that an expression of the op's page makes, up to one that is refused.

    In a call on graph values, zeros stand for the operands that are not known.
    """
    propagate = _core.Op.propagate

    def record(op: _core.Op, operands: list[_core.Operand], name: str) -> list[_core.Operand]:
        if all(x.shape.is_static for x in operands):
            zeros = [np.zeros(x.shape.to_list(), _core.dtype(x.element_type)) for x in operands]
            known = [
                z if x.value is None else x.value for x, z in zip(operands, zeros, strict=True)
            ]
            calls.append(RecordedCall(op, known))
        return propagate(op, operands, name)

    with (
        recorded_calls() as calls,
        patch.object(_core.Op, "propagate", record),
        suppress(opref.Error),
    ):
        eval(expression, namespace(op))
    return calls
