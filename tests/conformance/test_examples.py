"""Each page's examples, edge cases and constraints, through the kernel and the definition."""

import re

import pytest

import opref
from conformance.vectors import OPS
from opref import values
from opref.spec import definition
from opref.spec.calls import namespace
from opref.spec.page import code_spans, page_of
from opref.spec.prelude.numbers import Undefined
from support import assert_same


@pytest.fixture(params=["kernel", "definition"])
def failure(request, monkeypatch):
    """Picks what evaluates ops, and gives the exception by which it reports no result."""
    if request.param == "kernel":
        return opref.Error

    def evaluate_model(model, inputs=(), **_):
        return definition.evaluate_graph(model.graph, inputs)

    monkeypatch.setattr(
        values, "evaluate_op", lambda op, inputs, _: definition.evaluate_op(op, inputs)
    )
    monkeypatch.setattr(opref.Model, "evaluate", evaluate_model)
    return Undefined


def rows(heading, column):
    return [
        pytest.param(op, row, id=f"{op}: {row[column]}")
        for op in OPS
        for row in page_of(op).rows(heading)
    ]


@pytest.mark.usefixtures("failure")
@pytest.mark.parametrize("op", OPS)
def test_examples(op):
    names, examples = namespace(op), page_of(op).examples
    assert any(example.want for example in examples)
    for example in examples:
        if example.want:
            assert_same(eval(example.source, names), eval(example.want, names))
        else:
            exec(example.source, names)


@pytest.mark.parametrize(("op", "row"), rows("Edge cases", "Case"))
def test_edge_case(op, row, failure):
    assert row["Level"] in {"required", "convention", "unspecified"}
    names, [call] = namespace(op), code_spans(row["Call"])
    if row["Result"] == "error":
        with pytest.raises(failure):
            eval(call, names)
    else:
        assert_same(eval(call, names), eval(code_spans(row["Result"])[0], names))


@pytest.mark.parametrize(("op", "row"), rows("Constraints", "No."))
def test_constraint(op, row):
    assert row["No."] == f"C{page_of(op).rows('Constraints').index(row) + 1}"
    calls = code_spans(row["Violated by"])
    assert calls
    for call in calls:
        with pytest.raises(opref.Error, match=f"^{re.escape(op)} violates {row['No.']}: "):
            eval(call, namespace(op))
