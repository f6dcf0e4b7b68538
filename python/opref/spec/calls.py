"""The calls that pages show in their examples, edge cases and constraints."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
