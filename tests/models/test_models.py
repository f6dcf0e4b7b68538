"""Real models against PyTorch and OpenVINO."""

import shlex

import numpy as np
import openvino as ov
import pytest

import opref
from adapters import ScaledWeights, ScaledWhenFused
from models.zoo import MODELS, in_float64
from opref.arrays import as_shape

each_model = pytest.mark.parametrize("entry", MODELS.values(), ids=list(MODELS))
each_form = pytest.mark.parametrize("dynamic", [False, True], ids=["static", "dynamic"])


def on_cpu(path, inputs):
    settings = {"INFERENCE_PRECISION_HINT": "f32", "EXECUTION_MODE_HINT": "ACCURACY"}
    return ov.Core().compile_model(path, "CPU", settings)(inputs)[0]


def distance(a, b):
    return np.sqrt(np.mean((a.astype(np.float64) - b) ** 2))


@each_model
@pytest.mark.parametrize("form", ["static", "dynamic", "bounded"])
def test_shapes_are_as_tight_as_openvinos(entry, form, tmp_path):
    path = entry.path(dynamic=form != "static")
    ours = opref.read_model(path)
    if form == "bounded":
        # OpenVINO's own `reshape` rewrites the graph, so it gets the bounds through a file.
        shape = "1,8..256" if entry.takes_tokens else "1,3,64..256,64..256"
        ours, path = (
            ours.with_shapes({x.name: shape for x in ours.inputs}),
            tmp_path / "bounded.xml",
        )
        ours.save(path)
    theirs = ov.Core().read_model(path)
    nodes = {node.name: node for node in ours.graph.nodes}
    assert len(nodes) == len(ours.graph.nodes) == len(theirs.get_ops())
    for op in theirs.get_ops():
        for value, port in zip(nodes[op.get_friendly_name()].outputs, op.outputs(), strict=True):
            info = ours.info(value)
            assert info.element_type == port.element_type.get_type_name()
            assert as_shape(str(port.partial_shape)).contains(info.shape), (op, port, info)


@each_model
@each_form
def test_is_closer_to_pytorch_float64_than_openvino_is(entry, dynamic):
    path, inputs = entry.path(dynamic=dynamic), entry.inputs(96 if dynamic else None, seed=1)
    truth = entry.module().double()(*in_float64(inputs)).numpy()
    [ours] = opref.read_model(path).evaluate(inputs)
    assert ours.shape == truth.shape
    assert distance(ours, truth) < distance(on_cpu(path, inputs), truth) < 1e-3 * truth.std()


@each_model
@each_form
def test_openvino_runs_what_we_save(entry, dynamic, tmp_path):
    path, inputs = entry.path(dynamic=dynamic), entry.inputs()
    opref.read_model(path).save(tmp_path / "saved.xml")
    assert np.array_equal(on_cpu(tmp_path / "saved.xml", inputs), on_cpu(path, inputs))


@pytest.mark.parametrize("name", ["ResNet-18", "MiniLM"])
@pytest.mark.parametrize("profile", ["f32", "bf16"])
@pytest.mark.parametrize("compressed", [False, True], ids=["f32_weights", "f16_weights"])
def test_validate_passes_the_cpu_plugin(name, profile, compressed, run):
    path = MODELS[name].path(compressed=compressed)
    status, text = run(
        f"validate --plugin openvino:CPU {shlex.quote(str(path))} --profile {profile}"
    )
    assert status == 0, text


def test_validate_names_a_convolution_that_is_off_by_a_thousandth():
    model = opref.read_model(MODELS["ResNet-18"].path())
    victim = [node for node in model.graph.nodes if node.op.name == "Convolution-1"][-2]
    report = opref.validate_model(model, ScaledWeights(victim.name, 1.001))
    assert [result.subject for result in report.failures] == [str(victim), "the whole model"]


def test_validate_locates_a_fault_of_two_fused_nodes():
    model = opref.read_model(MODELS["ResNet-18"].path())
    nodes = model.graph.nodes
    victim = [node for node in nodes if node.op.name == "Convolution-1"][10]
    [reader] = [node for node in nodes if victim.outputs[0] in node.inputs]
    report = opref.validate_model(model, ScaledWhenFused(victim.name, 1.001))
    assert report.failures == [report.whole]
    [finding] = report.findings
    [example] = finding.examples
    assert [step.name for step in example.trial.case.steps] == [victim.name, reader.name]
    assert not example.has_user_data
