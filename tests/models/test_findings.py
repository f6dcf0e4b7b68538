"""The whole suite on OpenVINO's CPU plugin finds what is known to be there, unprompted."""

import re

import numpy as np
import pytest

import opref
from opref import _core
from opref.arrays import element_type_of
from opref.cases import Selection
from opref.plugins import IsolatedPlugin, PluginSpec
from support import ROOT


@pytest.fixture(scope="module")
def report():
    return opref.validate_suite("openvino:CPU")


def values_of(case):
    return np.concatenate([_core.convert(x, "f64").ravel() for x in case.tensors().values()])


def has_nan(trial):
    return np.isnan(values_of(trial.case)).any()


def has_kind(words):
    return lambda trial: words in trial.symptom.kind


def in_type(element_type, words):
    return lambda trial: (
        element_type_of(trial.case.operands[0]) == element_type and words in trial.symptom.kind
    )


@pytest.mark.parametrize(
    ("ops", "outcome", "is_it"),
    [
        (["ReLU"], "differs", has_nan),
        (["Clamp"], "differs", has_nan),
        (["Exp"], "fail", has_nan),
        (["Maximum"], "differs", has_nan),
        (["ReduceMin"], "differs", has_nan),
        (["MaxPool"], "fail", lambda trial: trial.lost == "an infinity"),
        (["Convert to boolean"], "differs", has_nan),
        (["Convert to f16", "Convert to f32"], "differs", has_kind("")),
        (["Convert to f16"], "fail", in_type("f64", "precision and range of f32")),
        (["Greater"], "fail", has_nan),
        (["Add"], "differs", in_type("i8", "overflow")),
        (["Divide"], "fail", in_type("i32", "beyond 2^24")),
        (["Abs"], "fail", in_type("i64", "beyond i32")),
        (["MatMul"], "fail", in_type("i32", "beyond 2^24")),
    ],
)
def test_a_known_fault_is_found_and_shrunk(report, ops, outcome, is_it):
    examples = [x for finding in report.findings for x in finding.examples if x.recurs]
    trials = [x.trial for x in examples if list(x.cause.ops) == ops]
    found = [x.case for x in trials if x.result.outcome == outcome and is_it(x)]
    assert any(len(case.steps) <= 3 and case.size <= 16 for case in found)


PAGE = (ROOT / "docs/findings.md").read_text()
ROWS = re.findall(r"`([\w+-]+/\S+)` \| (crash|fail|differs) \|$", PAGE, re.MULTILINE)


@pytest.fixture(scope="module")
def plugin():
    return IsolatedPlugin(PluginSpec("openvino:CPU"), timeout=60)


def test_the_findings_page_names_this_version(plugin):
    assert f"OpenVINO {plugin.version.partition('-')[0]}" in PAGE
    assert len(ROWS) == len(re.findall(r"\| (crash|fail|differs) \|", PAGE)) > 30


@pytest.mark.parametrize(("name", "outcome"), ROWS)
def test_a_case_on_the_findings_page_has_its_outcome(plugin, name, outcome):
    selection = Selection(name.partition("/")[0].split("+"), names=[name])
    assert opref.validate_suite(plugin, selection, shrink=False).tally == {outcome: 1}
