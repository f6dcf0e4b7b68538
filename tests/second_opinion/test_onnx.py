"""ONNX's node tests give ONNX's outputs, or have evidence that the fault is not ours."""

import copy
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

import onnx
from onnx.reference import ReferenceEvaluator

import opref
from opref.plugins import IsolatedPlugin, PluginSpec
from second_opinion.onnx_cases import converted_cases, outcome

MISSES = tomllib.loads((Path(__file__).parent / "onnx_misses.toml").read_text())["miss"]
LEAST_PASSING = 1600
"""Fewer would mean that cases no longer convert or load."""


def is_result_of_changed_node(case, outputs, without, instead):
    source = copy.deepcopy(case.source)
    [node] = source.graph.node
    kept = [x for x in node.attribute if x.name not in {*without, *instead}]
    del node.attribute[:]
    node.attribute.extend([*kept, *(onnx.helper.make_attribute(*x) for x in instead.items())])
    return (
        case.expecting(ReferenceEvaluator(source).run(None, case.inputs)).mismatch(outputs) is None
    )


def openvino_agrees(case, model, inputs):
    theirs = IsolatedPlugin(PluginSpec("openvino:CPU"), timeout=60).compile(model)(inputs)
    shapes = ([x.shape for x in xs] for xs in (model.evaluate(inputs), theirs, case.expected))
    ours, openvinos, onnxs = shapes
    if ours != onnxs:
        return ours == openvinos
    return opref.check(model, inputs, theirs).outcome == "pass"


def has_evidence(case, miss):
    if miss.get("evidence") == "no tensor":
        return not case.source.graph.output[0].type.HasField("tensor_type")
    model = opref.read_model(case.path)
    inputs = case.arguments(model)
    if "evidence" not in miss:
        changes = miss.get("without", []), miss.get("instead", {})
        return is_result_of_changed_node(case, model.evaluate(inputs), *changes)
    verdict = opref.check(model, inputs, case.expected)
    if miss["evidence"] == "open":
        return verdict.outcome == "pass"
    return verdict.outcome == "fail" and openvino_agrees(case, model, inputs)


def test_onnx_node_tests(tmp_path):
    cases = {case.name.removeprefix("test_"): case for case in converted_cases(tmp_path)}
    outcomes = {name: outcome(case) for name, case in cases.items()}
    missed = {name: x for name, x in outcomes.items() if x and "opref has no such op" not in x}
    assert list(outcomes.values()).count(None) >= LEAST_PASSING

    unproven = dict(missed)
    for miss in MISSES:
        for pattern in miss["cases"]:
            names = [name for name in missed if fnmatchcase(name, pattern)]
            assert names, f"{pattern} is listed, but nothing like it misses"
            for name in (x for x in names if has_evidence(cases[x], miss)):
                unproven.pop(name, None)
    assert not unproven
