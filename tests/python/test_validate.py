"""Running suites and models on plugins: outcomes, grouping and shrinking."""

import numpy as np
import pytest

import faulty
import opref
from opref import ops
from opref.cases import Selection
from opref.plugins import PluginSpec
from opref.plugins.openvino import OpenVINOPlugin
from opref.plugins.reference import ReferencePlugin
from opref.validate import Aborted, ExpectedFailures, validate_model, validate_suite
from support import small_network

RELU = Selection(["relu"], ["f32"], ["*/row/*", "*/rank4/*"])
RELU_NAN = ["ReLU-1/f32/row/nan", "ReLU-1/f32/rank4/nan"]


def smallest(finding):
    return finding.examples[0].trial.case


@pytest.mark.parametrize("shard", range(1, 9))
def test_opref_passes_its_own_suite_strictly(shard):
    report = validate_suite(ReferencePlugin(), Selection(shard=(shard, 8)), strict=True)
    assert list(report.tally) == ["pass"], str(report)
    assert report.passed


def test_a_plugin_that_refuses_everything_does_not_pass():
    report = validate_suite(faulty.Refusing(), Selection(["clamp"], ["f32"]))
    assert report.tally["pass"] == 1  # It rejects the invalid case.
    assert (report.failed, report.passed) == (False, False)


def test_running_an_invalid_model_fails():
    report = validate_suite(faulty.Lenient(), Selection(["clamp"], ["f32"]))
    [failure] = report.failures
    assert failure.subject == "Clamp-1/f32/invalid/C1"
    assert "min 2 exceeds max 1" in failure.explanation


def test_all_i64_failures_are_one_finding_that_a_profile_can_declare():
    selection = Selection(["add", "abs", "concat", "reduce_max", "matmul"], ["i64", "i32"])
    report = validate_suite(faulty.I64AsI32(), selection)
    [finding] = report.findings
    assert len(finding.results) == report.tally["fail"] + report.tally["differs"] > 30
    assert 'deviations.i64 = "i32"' in finding.declaration
    assert len(finding.examples) == 5
    assert all(example.trial.case.size <= 3 for example in finding.examples)
    declared = opref.Profile(computed_as={"i64": "i32"})
    assert validate_suite(faulty.I64AsI32(), selection, profile=declared).passed


def test_a_wrong_tail_shrinks_to_one_element_after_a_vector():
    report = validate_suite(faulty.WrongTail(), Selection(["abs", "relu"], ["f32"]))
    [finding] = [x for x in report.findings if x.outcome == "fail"]
    [x] = smallest(finding).operands
    assert x.size <= 10
    assert np.count_nonzero(x) == 1


def test_a_graph_that_fails_through_one_op_joins_its_finding():
    class Leaky(faulty.Faulty):
        def run_node(self, node, operands, _graph):
            return operands if node.op.name == "ReLU-1" else node.op.evaluate(operands)

    selection = Selection(["relu", "convolution"], ["f32"], ["*ReLU*/normal"])
    [finding] = validate_suite(Leaky(), selection).findings
    assert {result.op for result in finding.results} >= {"ReLU-1", "Convolution-1+ReLU-1"}


def test_a_stale_shape_keeps_two_runs():
    report = validate_suite(faulty.StaleShape(), Selection(["exp"], ["f32"]))
    [finding] = report.findings
    assert "an earlier run" in finding.title
    assert len(smallest(finding).runs) == 2
    assert smallest(finding).size <= 4


def test_the_suite_finds_a_fault_of_two_fused_ops():
    report = validate_suite(faulty.BadFusion(), Selection(["convolution", "relu"], ["f32"]))
    [finding] = report.findings
    assert [step.op.name for step in smallest(finding).steps] == ["Convolution-1", "ReLU-1"]
    assert smallest(finding).size <= 16


def test_a_fused_fault_in_a_model_is_located_and_loses_the_weights():
    model = small_network()
    report = validate_model(model, faulty.BadFusion("conv2"))
    assert list(report.tally) == ["pass"]
    assert report.failures == [report.whole]
    [finding] = report.findings
    case = smallest(finding)
    assert (case.steps[0].name, case.steps[1].op.name, len(case.steps)) == ("conv2", "ReLU-1", 2)
    assert not finding.examples[0].has_user_data
    weights = [x.op.attributes["value"] for x in model.graph.nodes if x.op.name == "Constant-1"]
    assert not any(np.isin(x, y[y != y.round()]).any() for x in case.operands for y in weights)


def test_weights_that_the_fault_needs_are_kept_and_declared():
    class OnMagicWeight(faulty.Faulty):
        def run_node(self, node, operands, _graph):
            [y] = node.op.evaluate(operands)
            is_hit = node.op.name == "Multiply-1" and (operands[1] == np.float32(0.777)).any()
            return [-y if is_hit else y]

    x = opref.parameter("f32", "4,3")
    model = opref.Model([ops.multiply(x, np.float32([0.5, 0.777, 3]))], [x])
    [finding] = validate_model(model, OnMagicWeight()).findings
    assert finding.examples[0].has_user_data


def test_strict_fails_a_departure_from_a_convention():
    assert validate_suite(faulty.NoNaN(), RELU).passed
    report = validate_suite(faulty.NoNaN(), RELU, strict=True)
    assert [x.subject for x in report.failures] == RELU_NAN
    assert [x.title for x in report.findings] == ["ReLU: NaN is lost"]


def test_expected_failures_and_surprise_passes():
    def run(*patterns, selection=RELU):
        expected = ExpectedFailures(patterns)
        return validate_suite(faulty.NoNaN(), selection, strict=True, expected_failures=expected)

    assert run("ReLU-1/*/nan").passed
    assert [x.subject for x in run(RELU_NAN[0]).failures] == RELU_NAN[1:]
    surprised = run(*RELU_NAN, "ReLU-1/f32/row/normal")
    assert (surprised.surprises, surprised.passed) == (["ReLU-1/f32/row/normal"], False)
    # In a part of the suite, a pattern may stand for cases that did not run.
    assert run("ReLU-1/*", selection=Selection(names=["ReLU-1/f32/row/normal"])).passed
    assert run("*/nan", "*/f32/*/wide", selection=Selection(["relu"])).surprises == []
    wide = "ReLU-1/f32/*/wide"
    assert run("*/nan", wide, selection=Selection(["relu"])).surprises == [wide]


@pytest.mark.parametrize(
    ("fault", "outcome", "message"),
    [
        ("segfault", "crash", "signal 11 (Segmentation fault): my last words"),
        ("exit", "crash", "exited with status 0"),
        ("throw", "crash", "ValueError: NaN at 0x7f12"),
        ("hang", "timeout", "no answer within 2 s"),
    ],
)
def test_a_crash_or_hang_costs_one_case(fault, outcome, message):
    spec = PluginSpec("faulty:OnNaN", properties={"fault": fault})
    report = validate_suite(spec, RELU, timeout=2, jobs=1, shrink=fault != "hang")
    assert report.tally == {"pass": len(report.results) - 2, outcome: 2}
    assert [x.subject for x in report.failures] == RELU_NAN
    assert message in report.failures[0].explanation
    [finding] = report.findings
    assert smallest(finding).size == 1 or fault == "hang"


def test_a_crash_from_earlier_damage_is_reported_as_that():
    spec = PluginSpec("faulty:OnNaN", properties={"fault": "damage"})
    report = validate_suite(spec, RELU, jobs=1)
    [finding] = report.findings
    assert "after earlier cases" in finding.title
    assert finding.certainty.startswith("Intermittent")


def test_a_plugin_that_reuses_its_buffers_or_writes_to_its_inputs_passes():
    class Frugal(ReferencePlugin):
        def compile(self, model):
            run = super().compile(model)

            def in_place(inputs):
                outputs = [x.copy() for x in run(inputs)]
                for x in inputs:
                    x[...] = 7
                return outputs

            return in_place

    assert validate_suite(Frugal(), Selection(["add"], ["f32"]), strict=True).passed


def test_bf16_cases_reach_bf16_kernels_where_the_cpu_has_them():
    plugin = OpenVINOPlugin()
    names = ["*/row/normal", "*/linear/normal", "*/rows/normal"]
    selection = Selection(["exp", "matmul", "reduce_sum"], ["bf16"], names)
    kernels = {x for result in validate_suite(plugin, selection).results for x in result.kernels}
    if "BF16" in plugin.core.get_property("CPU", "OPTIMIZATION_CAPABILITIES"):
        assert kernels == {"bf16"}
    else:
        assert kernels


def test_a_plugin_that_no_longer_loads_ends_the_run(tmp_path):
    spec = PluginSpec("faulty:LoadsOnce", properties={"lock": str(tmp_path / "lock")})
    with pytest.raises(Aborted, match="device is busy") as caught:
        validate_suite(spec, Selection(names=["*-1/f32/row/normal"], ops=["abs", "relu"]), jobs=1)
    assert (caught.value.report.tally, caught.value.report.passed) == ({"pass": 1}, False)


def test_a_refusal_of_packs_and_of_run_time_weights_hides_nothing():
    class Npu(ReferencePlugin):
        def compile(self, model):
            if (len(model.inputs), len(model.outputs)) != (1, 1):
                raise NotImplementedError
            return lambda inputs: [x + 1 for x in model.evaluate(inputs)]

    report = validate_suite(Npu(), Selection(names=["MatMul-1/f32/matrices*"]), shrink=False)
    assert {x.subject.split("/")[2] for x in report.failures} == {"matrices.weights"}


def test_a_fault_that_shows_only_in_a_pack_is_kept():
    class OneOutput(ReferencePlugin):
        def compile(self, model):
            return lambda inputs: model.evaluate(inputs)[:1]

    report = validate_suite(OneOutput(), Selection(names=["ReLU-1/f32/row.constant/*"]))
    assert "beside other cases in one model" in report.failures[0].explanation


def test_a_refusal_does_not_erase_an_earlier_wrong_run():
    class WrongThenRefusing:
        def compile(self, _model):
            answers = [lambda x: [x[0] + 7]]

            def run(inputs):
                if not answers:
                    raise NotImplementedError
                return answers.pop()(inputs)

            return run

    selection = Selection(names=["ReLU-1/f32/row.dynamic/normal"])
    assert validate_suite(WrongThenRefusing(), selection).tally == {"fail": 1}


def test_rejections_and_unjudged_elements_prove_nothing():
    invalid = Selection(names=["Clamp-1/f32/invalid/C1"])
    assert not validate_suite(faulty.Refusing(), invalid).passed
    only_i8 = opref.Profile(types=("i8",))
    assert validate_suite(faulty.Lenient(), invalid, profile=only_i8).tally == {"unsupported": 1}
    wide, narrow = (
        Selection(names=["Abs-1/i64/row/wide"]),
        opref.Profile(computed_as={"i64": "i32"}),
    )
    assert not validate_suite(faulty.I64AsI32(), wide, profile=narrow).passed


def test_a_name_that_chooses_nothing_is_not_passed_over():
    report = validate_suite(ReferencePlugin(), Selection(names=["ReLU-1/f32/row/*", "Relu-1/*"]))
    assert (report.passed, list(report.notes)) == (False, ["no chosen case is named Relu-1/*"])


def test_a_model_that_is_refused_whole_does_not_pass():
    class OneOp(ReferencePlugin):
        def compile(self, model):
            if sum(bool(node.inputs) for node in model.graph.nodes) > 2:
                raise KeyError
            return model.evaluate

    report = validate_model(small_network(), OneOp())
    assert (list(report.tally), report.failed, report.passed) == (["pass"], False, False)


def test_a_failing_node_neither_hides_a_fused_fault_nor_needs_the_whole_listed():
    class Both(faulty.BadFusion, faulty.WrongTail):
        def run_node(self, node, *more):
            kind = faulty.WrongTail if node.op.name == "Abs-1" else faulty.BadFusion
            return kind.run_node(self, node, *more)

    x = opref.parameter("f32", "3,7")
    dense = ops.matmul(x, np.ones((7, 9), np.float32), name="dense")
    model = opref.Model([ops.abs(x, name="abs"), ops.relu(dense)], [x])
    expected = ExpectedFailures(['Abs-1 "abs"'])
    assert validate_model(model, faulty.WrongTail(), expected_failures=expected).passed
    report = validate_model(model, Both("dense"), expected_failures=expected)
    assert report.failures == [report.whole]
    assert {x.examples[0].cause.ops for x in report.findings} == {("Abs",), ("MatMul", "ReLU")}


def test_a_saved_case_says_if_it_holds_a_users_data():
    class Negating(ReferencePlugin):
        def compile(self, model):
            return lambda inputs: [-x for x in model.evaluate(inputs)]

    def holds_data(function, **options):
        x = opref.parameter("f32", "12")
        [finding] = validate_model(opref.Model([function(x)], [x]), Negating(), **options).findings
        return finding.examples[0].has_user_data

    def scaled(x):
        return ops.multiply(x, np.arange(1, 13, dtype=np.float32))

    assert not holds_data(scaled)
    assert holds_data(scaled, shrink=False)
    assert holds_data(lambda x: ops.if_op(True, [x], then_body=scaled, else_body=scaled)[0])
