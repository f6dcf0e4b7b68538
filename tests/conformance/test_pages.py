"""Each page's tables against its op class."""

import json
import re
import subprocess
import sys

import pytest

from conformance.vectors import OPS
from opref import _core
from opref.cases.generator import basic_cases
from opref.cases.layouts import layouts_of
from opref.spec import definition, formula
from opref.spec.page import code_spans, page_of, pages
from support import ROOT

SECTIONS = [
    "",
    "Detailed description",
    "Attributes",
    "Mathematical formulation",
    "Inputs",
    "Outputs",
    "Types",
    "Constraints",
    "Accuracy",
    "Edge cases",
    "Examples",
]
COUNTS = {"one": "", "optional": " (optional)", "many": " (any number)"}
PROMISES = {
    "movement": {"Exact"},
    "exact": {"Exact", "Correctly rounded"},
    "selection": {"Exact"},
    "function": {"Correctly rounded"},
    "sum": {"Correctly rounded", "Composite"},
    "mean": {"Correctly rounded"},
    "composite": {"Composite", "Correctly rounded"},
}

each_op = pytest.mark.parametrize("op", OPS)


def spans(words):
    return ", ".join(f"`{word}`" for word in words)


def test_every_page_has_an_op():
    assert sorted(pages()) == sorted(OPS)


@each_op
def test_form(op):
    page, schema = page_of(op), _core.find_op(op)
    assert list(page.sections) in (SECTIONS, [*SECTIONS, "Differences from OpenVINO"])
    assert page.lead("Versioned name") == op
    assert page.lead("Category").lower() == schema.category
    assert page.front_matter["class"].startswith(f"v{page.version}::")
    promise = re.match(r"\*\*([A-Za-z ]+)", page.sections["Accuracy"].paragraphs[0])[1]
    assert promise in PROMISES[schema.accuracy]


@each_op
def test_attributes(op):
    def row(attribute):
        default = attribute.default
        shown = default if isinstance(default, str) else json.dumps(default)
        kind = spans(attribute.choices) or attribute.kind
        return f"`{attribute.name}`", kind, "required" if attribute.required else f"`{shown}`"

    stated = [(x["Name"], x["Type"], x["Default"]) for x in page_of(op).rows("Attributes")]
    assert stated == [row(attribute) for attribute in _core.find_op(op).attributes]


@each_op
def test_ports_and_types(op):
    page, schema = page_of(op), _core.find_op(op)
    for heading, ports in (("Inputs", schema.inputs), ("Outputs", schema.outputs)):
        assert [(row["Name"], row["Type"]) for row in page.rows(heading)] == [
            (
                f"`{x.name}`{COUNTS[x.count]}",
                spans(f"{x.variable or x.type_set} {x.alternatives}".replace("|", " ").split()),
            )
            for x in ports
        ]
    stated = {code_spans(row["Variable"])[0]: row["Allowed types"] for row in page.rows("Types")}
    ports = [*schema.inputs, *schema.outputs]
    assert stated == {x.variable: spans(x.type_set.split("|")) for x in ports if x.variable}


@each_op
def test_formula_is_current(op):
    page = page_of(op)
    assert formula.with_current_formula(page) == page.path.read_text(), "run `make format`"


@each_op
def test_cases_cover_attribute_values_and_types(op):
    schema = _core.find_op(op)
    layouts = layouts_of(schema)
    for attribute in schema.attributes:
        values = [False, True] if attribute.kind == "boolean" else attribute.choices
        tested = [layout.attributes.get(attribute.name, attribute.default) for layout in layouts]
        assert [value for value in values if value not in tested] == [], attribute.name
    names = [case.name for case in basic_cases(op)]
    assert len(set(names)) == len(names)
    assert {name.split("/")[2] for name in names} == {x.name for x in layouts if not x.is_large}
    tested = {kind for name in names for kind in name.split("/")[1].split("_")}
    # Other outputs follow from the inputs.
    chosen = [x for x in schema.outputs if x.variable in {a.name for a in schema.attributes}]
    for port in [*schema.inputs, *chosen] if schema.inputs else schema.outputs:
        types = _core.type_set(port.type_set)
        assert len(types) == 1 or set(types) <= tested, port.name


def test_definitions_pass_ruff(tmp_path):
    others = [f"{x.definition_name}{suffix}" for x in pages().values() for suffix in ("", "_error")]
    for page in pages().values():
        (tmp_path / f"{page.definition_name}.py").write_text(definition.source_of(page))
    known = f"builtins={json.dumps([*definition.PRELUDE, *others])}"
    # `error` takes the result and all the inputs, whichever of them it needs.
    command = [
        "check",
        "--config",
        ROOT / "pyproject.toml",
        "--config",
        known,
        "--ignore",
        "ARG,E305",
    ]
    result = subprocess.run(
        [sys.executable, "-m", "ruff", *command, tmp_path],
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
