"""The `opref` command."""

import json
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import opref
from opref import ops
from opref.cases import read_suite
from opref.inputs import make_inputs
from support import assert_same, f32, small_network


@pytest.fixture
def run(run):
    """Runs a command beside small.xml."""
    small_network().save("small.xml")
    return run


def test_ops(run):
    assert "ReLU-1" in run("ops")[1]
    assert "Clamp-1" in [entry["name"] for entry in json.loads(run("ops --json")[1])]


def test_inspect(run):
    assert "output y: f32[2..4,10]" in run("inspect small.xml --shape x=2..4,3,8,8")[1]


def test_run_then_check(run):
    status, text = run("run small.xml -o out.npz --save-inputs in.npz")
    assert status == 0
    assert "x: f32[1,3,8,8], standard normal" in text
    y = np.load("out.npz")["y"]
    assert_same([y], small_network().evaluate(dict(np.load("in.npz"))))
    assert run("check small.xml --inputs in.npz --outputs out.npz")[0] == 0
    np.savez("bad.npz", y * np.float32(1.001))
    status, text = run("check small.xml --inputs in.npz --outputs bad.npz")
    assert (status, text.split(":")[0]) == (1, "fail")


def test_an_inconclusive_check_exits_with_3(run):
    x = opref.parameter("f32", "1,3", name="x")
    opref.Model([ops.matmul(x, f32([1, 1, 1]))], [x]).save("sum.xml")
    np.savez("in.npz", x=f32([[1e30, 1, -1e30]]))
    np.savez("out.npz", f32([0]))
    assert run("check sum.xml --inputs in.npz --outputs out.npz")[0] == 3


@pytest.mark.parametrize("dtype", [ml_dtypes.bfloat16, ml_dtypes.float8_e5m2, ml_dtypes.int4])
def test_narrow_types_as_numpy_saves_them(run, dtype):
    x = opref.parameter(dtype, "2", name="file")
    opref.Model([ops.relu(x)], [x]).save("narrow.xml")
    np.savez("in.npz", np.array([-2, 3], dtype))
    assert "= [0, 3]" in run("run narrow.xml --inputs in.npz -o out.npz --save-inputs again.npz")[1]
    assert run("check narrow.xml --inputs again.npz --outputs out.npz")[0] == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run missing.xml", "missing.xml: cannot open"),
        ("run small.xml --shape y=1", 'small.xml: the model has no input "y"'),
        ("run small.xml --shape x=1,4,8,8", 'Convolution-1 "conv1" violates C2'),
        ("run small.xml --inputs small.xml", "small.xml: cannot read it as NumPy arrays"),
        ("run small.xml --inputs wide.npz", 'input "x" is f64[1,3,8,8], but must be f32'),
        ("run small.xml --inputs pickled.npz", "pickled.npz: cannot read it"),
        ("run small.xml -o small.xml", "does not end in .npz"),
        ("run small.xml --inputs wide.npz -o wide.npz", "would replace the inputs"),
        ("run small.xml -o nowhere/out.npz", "cannot write nowhere/out.npz"),
        ("check small.xml --outputs wide.npz", 'wide.npz: the model has no output "x"'),
        ("generate --ops Relux -o suite", 'there is no op "Relux"'),
        ("generate --ops relu --types f31 -o suite", '"f31" names no element type'),
        ("generate --ops relu -o .", "is the current folder"),
        ("validate --plugin openvino:TPU small.xml", 'OpenVINO has no device "TPU"'),
        ("validate --plugin nothing:Here small.xml", "cannot load the plugin"),
        ("validate --plugin openvin:CPU", 'did you mean "openvino"?'),
        ("validate --plugin openvino --property NUM_STREEMS=1", 'did you mean "NUM_STREAMS"?'),
        ("validate --plugin openvino:X --library nowhere.so", "nowhere.so"),
        ("validate --plugin command:nowhere", '"nowhere" is no program'),
        ("validate --plugin opref --property a=b", "takes no arguments"),
        ("validate --plugin opref --case ReLU-1/nothing", "no case matches"),
        ("validate --plugin opref --shard 0/2", "from 1 to N"),
        ("validate --plugin opref --timeout nan", "is not above 0"),
        ("validate --plugin opref --profile f17", 'there is no profile "f17"'),
        ("validate --plugin opref --expected-failures none.txt", "cannot read none.txt"),
        ("validate --plugin opref --report .", "which is no part of a report"),
        ("validate --plugin opref small.xml --ops relu", "--ops is only for a suite"),
        ("validate --plugin opref --inputs wide.npz", "--inputs is only for a model"),
        ("check .", "is not the manifest of a suite"),
        ("check small.xml", "needs --outputs"),
    ],
)
def test_bad_input_exits_with_2(run, command, message):
    np.savez("wide.npz", x=np.zeros((1, 3, 8, 8)))
    np.savez("pickled.npz", x=np.array([{}]))
    status, text = run(command)
    assert status == 2
    assert message in text
    assert not Path("opref-reports").exists()


def contents(folder):
    return {x.relative_to(folder): x.read_bytes() for x in Path(folder).rglob("*") if x.is_file()}


def test_a_suite_depends_on_its_seed_alone(run):
    for arguments in ("-o a", "-o b", "--seed 1 -o c"):
        assert run(f"generate --ops Clamp-1,split --types f16 u4 {arguments}")[0] == 0
    assert contents("a") == contents("b") != contents("c")
    assert contents("a").keys() == contents("c").keys()
    for case in (x for x in read_suite(Path("a")) if not x.violates):
        assert_same(case.model().evaluate(case.inputs()), [x.value for x in case.expected()])


def test_generate_replaces_only_its_own_files(run):
    assert run("generate --ops relu --types f32 -o suite")[0] == 0
    assert run("generate --ops relu --types i8 -o suite")[0] == 0
    Path("suite/notes.txt").write_text("mine")
    before = contents("suite")
    assert run("generate --ops relu --types f32 -o suite")[0] == 2
    assert contents("suite") == before


def test_validate_passes_the_cpu_plugin_and_says_its_precision(run):
    status, text = run("validate --plugin openvino:CPU small.xml")
    assert status == 0, text
    assert "INFERENCE_PRECISION_HINT=f32" in text


def test_made_up_inputs_suit_a_language_model():
    ids, mask = (opref.parameter("i64", "?,?", name=x) for x in ("input_ids", "attention_mask"))
    beams = opref.parameter("i32", "?", name="beam_idx")
    rows = opref.opset7.gather(np.zeros((3, 2), np.float32), ops.convert(ids, "i32"), 0)
    model = opref.Model([rows], [ids, mask, beams])
    tokens, ones, zeros = (x.array.tolist() for x in make_inputs(model))
    assert (set(tokens[0]), ones, zeros) == ({0, 1, 2}, [[1] * 16], [0])
    assert make_inputs(model, {"input_ids": [[0] * 5] * 2})[1].array.shape == (2, 5)
