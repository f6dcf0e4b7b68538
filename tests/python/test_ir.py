"""Reading and writing IR, by itself and against OpenVINO."""

import re

import numpy as np
import onnx
import openvino as ov
import openvino.opset13 as ov_ops
import pytest
from hypothesis import given
from hypothesis import strategies as st

import opref
from opref import _core, ops
from opref.cases import generate_cases
from support import assert_same, f32, small_network

IMAGE = np.random.default_rng(0).standard_normal((2, 3, 8, 8), np.float32)
XML = """<net name="n" version="{version}"><layers>
<layer id="7" name="out" type="Result" version="opset1"><input><port id="0"/></input></layer>
<layer id="5" name="op" type="{type}" version="{opset}"><data {data}/>
  <input><port id="9"/></input><output><port id="4" precision="FP32"/></output></layer>
<layer id="3" name="in" type="Parameter" version="opset1"><data shape="1,2" element_type="f32"/>
  <output><port id="0" precision="FP32" names="a\\,b,c"/></output></layer>
<layer id="8" name="unused" type="Unheard" version="extension"/>
</layers><edges>
<edge from-layer="3" from-port="0" to-layer="5" to-port="9"/>
<edge from-layer="5" from-port="4" to-layer="7" to-port="0"/>
</edges>{more}</net>"""


def xml(**changes):
    fields = {
        "version": 11,
        "type": "Clamp",
        "opset": "opset1",
        "data": 'min="-inf" max="6"',
        "more": "",
    }
    return XML.format(**fields | changes)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "model.xml").write_bytes(text.encode(encoding))
        return opref.read_model(tmp_path / "model.xml")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("version", [10, 11])
def test_a_terse_file_reads(read, version, encoding):
    model = read(xml(version=version, type="cLAMP").replace("\n", "\r\n"), encoding)
    for name in ("a,b", "c", "in"):
        assert_same(
            model.evaluate({name: f32([[-9, 9]])}, outputs=["out", "op"]), [f32([[-9, 6]])] * 2
        )


def test_softmax_1_without_an_axis_gets_0_as_in_openvino(read):
    assert_same(read(xml(type="SoftMax", data="")).evaluate([f32([[3, 4]])]), [f32([[1, 1]])])


def test_legacy_means_are_subtracted(read):
    channels = "".join(f'<channel id="{i}"><mean value="{i + 1}"/></channel>' for i in range(2))
    model = read(xml(more=f'<pre-process reference-layer-name="in">{channels}</pre-process>'))
    assert_same(model.evaluate([f32([[5, 5]])]), [f32([[4, 3]])])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "malformed XML"),
        (xml()[:200], "malformed XML at byte"),
        ("<html/>", "the root is <html>"),
        (xml(version=7), "IR version 7"),
        (xml(type="Relux"), 'layer "op" of type "Relux": opref has no such op in "opset1"'),
        (xml(opset="opset17"), 'no such op in "opset17"'),
        (xml(data='min="0"'), 'Clamp-1 "op": attribute max is missing'),
        (xml(data='min="0,5" max="1"'), 'Clamp-1 "op": attribute min: "0,5" is not a number'),
        (xml(data='min="2" max="1"'), 'Clamp-1 "op" violates C1: min 2 exceeds max 1'),
        (xml(type="Add", data=""), 'Add-1 "op": takes 2 inputs, not 1'),
        (xml().replace('"f32"', '"FP32"'), 'Parameter-1 "in": attribute element_type'),
        (xml().replace('id="8"', 'id="3"'), "has the id 3 of"),
        (xml().replace('from-layer="3"', 'from-layer="99"'), "of layer 99, which does not exist"),
        (xml().replace('"3" from-port="0"', '"5" from-port="4"'), "depends on itself"),
        (
            re.sub('<edge from-layer="3".*', "", xml()),
            '"op" of type "Clamp" has no edge into input 0',
        ),
    ],
    ids=lambda value: value if "<" not in value else "",
)
def test_a_bad_file_is_named_with_node_and_cause(read, text, message):
    with pytest.raises(opref.Error, match=rf"^\S+model.xml: .*{re.escape(message)}"):
        read(text)


@pytest.mark.parametrize(
    ("keep", "message"),
    [(100, "lie outside .*m.bin, which has 100"), (None, "cannot read .*m.bin")],
)
def test_short_or_missing_weights(tmp_path, keep, message):
    small_network().save(tmp_path / "m.xml")
    weights = (tmp_path / "m.bin").read_bytes()
    (tmp_path / "m.bin").unlink()
    if keep:
        (tmp_path / "m.bin").write_bytes(weights[:keep])
    with pytest.raises(opref.Error, match=f'm.xml: Constant-1 "[^"]+": .*{message}'):
        opref.read_model(tmp_path / "m.xml")


def test_mapped_weights_survive_our_save_and_notice_a_rewrite(tmp_path):
    path, weights = tmp_path / "m.xml", np.arange(300_000, dtype=np.float32)
    opref.Model([opref.constant(weights)], []).save(path)
    first = opref.read_model(path)
    first.save(path)
    second = opref.read_model(path)
    (tmp_path / "m.bin").write_bytes(b"short")
    assert_same(first.evaluate(), [weights])
    with pytest.raises(opref.Error, match=r"m\.bin has been rewritten"):
        second.evaluate()


def test_a_failed_save_leaves_nothing(tmp_path):
    x = opref.parameter("f32", "", name="a\0b")
    with pytest.raises(opref.Error, match="NUL"):
        opref.Model([x], [x]).save(tmp_path / "m.xml")
    assert list(tmp_path.iterdir()) == []


@given(st.text(st.characters(exclude_categories=["Cs"], min_codepoint=1), min_size=1))
def test_any_name_stays_text(tmp_path_factory, name):
    path = tmp_path_factory.getbasetemp() / "names.xml"
    x = opref.parameter("f32", "", name=name)
    opref.Model([x], [x]).save(path)
    assert opref.read_model(path).inputs[0].name == name


@pytest.mark.parametrize("element_type", _core.type_set("any"))
def test_constants_of_every_type_pass_through_openvino(element_type, tmp_path):
    case = next(generate_cases(["Constant"], [element_type]))
    case.model().save(tmp_path / "ours.xml")
    ov.save_model(ov.Core().read_model(tmp_path / "ours.xml"), tmp_path / "theirs.xml", False)
    assert_same(opref.read_model(tmp_path / "theirs.xml").evaluate(), case.operands)


def test_f16_compressed_weights_and_their_annotations(tmp_path):
    weights = f32([0.1, 0.2, 0.3])
    x = ov_ops.parameter([3], np.float32)
    ov.save_model(ov.Model([ov_ops.add(x, weights)], [x]), tmp_path / "theirs.xml")
    model = opref.read_model(tmp_path / "theirs.xml")
    assert_same(model.evaluate([f32([0, 0, 0])]), [weights.astype(np.float16).astype(np.float32)])
    assert b'name="decompression"' in model.graph.serialize()[0]


def test_openvino_runs_what_we_save(tmp_path):
    small_network().save(tmp_path / "m.xml")
    compiled = ov.compile_model(tmp_path / "m.xml", "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    np.testing.assert_allclose(
        compiled({"x": IMAGE})["y"], small_network().evaluate([IMAGE])[0], 1e-4
    )


def test_shorthands_are_written_out_for_openvino(tmp_path):
    x = opref.parameter("f32", IMAGE.shape)
    pooled = ops.max_pool(x, kernel=[2, 2], strides=[2, 2])
    cut = ops.strided_slice(x, [0, 1], [1, 2], begin_mask=[1], end_mask=[0, 1])
    model = opref.Model([*pooled, cut], [x])
    model.save(tmp_path / "m.xml")
    compiled = ov.compile_model(tmp_path / "m.xml", "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    assert_same(list(compiled([IMAGE]).values()), model.evaluate([IMAGE]))


def test_bodies_nest_only_so_deep(tmp_path):
    def nested(depth):
        if depth == 0:
            return ops.relu
        return lambda x: ops.if_op(True, [x], then_body=nested(depth - 1), else_body=ops.relu)

    x = opref.parameter("f32", "")
    opref.Model(nested(33)(x), [x]).save(tmp_path / "deep.xml")
    with pytest.raises(opref.Error, match="bodies nest deeper than 32"):
        opref.read_model(tmp_path / "deep.xml")


def test_onnx_goes_through_openvinos_converter(tmp_path):
    x, y = (onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [2]) for name in "xy")
    graph = onnx.helper.make_graph([onnx.helper.make_node("Relu", ["x"], ["y"])], "g", [x], [y])
    onnx.save(onnx.helper.make_model(graph), tmp_path / "m.onnx")
    assert_same(opref.read_model(tmp_path / "m.onnx").evaluate({"x": f32([-1, 2])}), [f32([0, 2])])
    (tmp_path / "bad.onnx").write_text("not a model")
    with pytest.raises(opref.Error, match=r"bad\.onnx: OpenVINO cannot convert it"):
        opref.read_model(tmp_path / "bad.onnx")
