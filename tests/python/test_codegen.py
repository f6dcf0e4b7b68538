"""Generated code builds, gives the evaluator's bytes, and refuses what is not its own."""

import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest

import opref
from conformance.vectors import OPS
from opref import _core, ops
from opref.cases.generator import basic_cases
from opref.cases.packing import packed
from opref.codegen.sources import SOURCES, closure, sources_for
from programs import build_folder, link_program, run_program
from support import ROOT, assert_same, f32, small_network

FRAME = {"Parameter-1", "Constant-1", "Result-1"}


def images(batch):
    return [np.random.default_rng(batch).standard_normal((batch, 3, 8, 8), np.float32)]


def assert_runs_alike(program, model, inputs):
    assert_same(run_program(program, inputs), model.evaluate(inputs))


def test_a_folder_builds_alone_and_takes_any_batch(run, tmp_path):
    model = small_network()
    model.save("Small Net.xml")
    assert run("codegen 'Small Net.xml' -o 'my code'")[0] == 0
    folder = tmp_path / "my code"
    assert not list(folder.rglob("*gather*")), "the model has no Gather"
    assert not [x for x in folder.rglob("*.*") if str(ROOT).encode() in x.read_bytes()]
    program = build_folder(folder, "-DCMAKE_CXX_FLAGS=-ffast-math")
    for batch in [1, 5, 0]:
        assert_runs_alike(program, model, images(batch))
    assert_runs_alike(program, model, [images(1)[0] * np.float32("nan")])


def showing_all_attributes(op):
    """One case of each layout that has other attributes or operands than those before it."""
    chosen = {}
    for case in basic_cases(op):
        for step in case.steps if case.name.endswith("/normal") else []:
            attributes = {
                name: type(value) if isinstance(value, list | _core.Body) else str(value)
                for name, value in step.op.attributes.items()
            }
            for trait in [*attributes.items(), len(step.inputs)]:
                chosen.setdefault(trait, case)
    return list(dict.fromkeys(chosen.values()))


def test_every_op(tmp_path):
    cases = [case for op in OPS if op not in FRAME for case in showing_all_attributes(op)]
    types = [x for x in basic_cases("Constant-1") if x.name.endswith("/normal")]
    whole = packed([*cases, *(x.with_constants([0]) for x in types)])
    model = whole.model()
    assert {node.op.name for node in model.graph.nodes} == set(OPS) | FRAME
    assert_runs_alike(link_program(model, tmp_path), model, whole.inputs)


def test_each_source_comes_with_those_that_it_calls():
    """So the folder of any model links, although no test builds them all."""
    defined, wanted = {}, {}
    for file in (ROOT / "build/dev").glob("[cr]*/CMakeFiles/**/*.o"):
        layer, _, _, *parts = file.relative_to(ROOT / "build/dev").parts
        source = "/".join([layer, *parts]).removesuffix(".o")
        if (SOURCES / source).exists():
            symbols = re.findall(
                r" (\w) (\S+)", subprocess.check_output(["nm", "-g", file], text=True)
            )
            wanted.setdefault(source, set()).update(x for kind, x in symbols if kind == "U")
            for name in (x for kind, x in symbols if kind != "U"):
                defined.setdefault(name, set()).add(source)
    base = sources_for([])
    ops_sources = [x for x in wanted if "OPREF_DEFINE_OP(" in (SOURCES / x).read_text()]
    assert ops_sources
    for root in ops_sources:
        files = base | closure([root])
        called = {x for file in files for x in wanted.get(file, ()) if x in defined}
        assert not {x: defined[x] for x in called if not defined[x] & files}, root


def macro_names():
    headers = ["bits/stdc++.h", "dirent.h", "netdb.h", "signal.h", "sys/stat.h", "unistd.h"]
    includes = "".join(f"#include <{x}>\n" for x in headers)
    command = ["g++", "-std=gnu++20", "-dM", "-E", "-xc++", "-"]
    listing = subprocess.check_output(command, input=includes, text=True)
    return includes, re.findall(r"^#define ([a-z]\w*) ", listing, re.MULTILINE)


AWKWARD = [
    *["class", "int", "Tensor", "inputs", "parameters", "call", "std", "v1", "opref", "body_1_"],
    *["a.b", "a_b", "a b", "A/B", "a_b_2", "7", "_", "__x__", "名前", "é", "x" * 500],
    *['"; abort(); "', "*/ oops /*", "line\nbreak", "back\\", "??/", "{}", "\u202eturned"],
]


def test_any_name_is_an_identifier_and_stays_text(tmp_path):
    includes, macros = macro_names()
    assert "errno" in macros
    names = [*AWKWARD, *macros]
    inputs = [opref.parameter("f32", "1", name=name) for name in names]
    model = opref.Model(
        [ops.relu(x, name=f"{y}:") for x, y in zip(inputs, names, strict=True)], inputs
    )
    model.graph.name = "time"
    (tmp_path / "first.h").write_text(includes)
    program = link_program(model, tmp_path / "code", "-include", tmp_path / "first.h")
    assert 'opref::Tensor a_b;  ///< "a_b":' in (tmp_path / "code/time.h").read_text()
    arrays = [f32([i]) for i in range(len(names))]
    assert_runs_alike(program, model, arrays)
    position = names.index('"; abort(); "')
    arrays[position] = f32([1, 2])
    with pytest.raises(opref.Error, match=re.escape('input ""; abort(); "" is f32[2], but must')):
        run_program(program, arrays)


@pytest.fixture(scope="module")
def branching(tmp_path_factory):
    x, flag = opref.parameter("f32", "?,3", name="x"), opref.parameter("boolean", "", name="flag")
    weights = np.arange(12, dtype=np.float32).reshape(3, 4)

    def inner(y):
        bodies = {"then_body": ops.exp, "else_body": ops.tanh}
        return ops.if_op(ops.less(ops.reduce_sum(y, [0, 1]), 0), [y], **bodies)[0]

    [y] = ops.if_op(flag, [x], then_body=lambda y: ops.matmul(y, weights), else_body=inner)
    model = opref.Model([y, x, y], [x, flag])
    return model, link_program(model, tmp_path_factory.mktemp("branching"))


@pytest.mark.parametrize(("flag", "sign"), [(True, 1), (False, 1), (False, -1)])
def test_bodies_become_functions(branching, flag, sign):
    model, program = branching
    assert_runs_alike(program, model, [sign * f32([[1, 2, 3], [4, 5, 6]]), np.array(flag)])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda x: x[:-1], "has 83 bytes, but was written with 84"),
        (lambda x: x + b"\0", "has 85 bytes"),
        (lambda x: x[:20], "ends inside its header"),
        (lambda _: b"", "is no parameter file"),
        (lambda x: b"PK" + x[2:], "is no parameter file"),
        (lambda x: x[:8] + b"\2" + x[9:], "has format version 2, but this code reads version 1"),
    ],
)
def test_a_spoilt_parameter_file_is_refused(branching, tmp_path, spoil, message):
    _, program = branching
    (tmp_path / "bad.params").write_bytes(spoil(program.parameters.read_bytes()))
    with pytest.raises(opref.Error, match=f"bad.params {message}"):
        run_program(replace(program, parameters=tmp_path / "bad.params"), [f32([]), f32([])])


def test_other_weights_for_the_same_graph_are_refused(tmp_path):
    program = link_program(small_network(0), tmp_path / "old")
    opref.write_code(small_network(1), tmp_path / "new")
    with pytest.raises(opref.Error, match="belongs to another model"):
        run_program(replace(program, parameters=tmp_path / "new/small.params"), images(1))


def test_a_temporary_is_released_by_its_last_reader(tmp_path):
    x = opref.parameter("f32", "4", name="x")
    a, _ = ops.split(ops.relu(x, name="r"), 0, 2, name="half")
    opref.write_code(opref.Model([ops.add(a, a, name="sum")], [x]), tmp_path, "net")
    source = " ".join((tmp_path / "net.cpp").read_text().split())
    assert 'call<v1::Split, 2>( "half", {std::move(r), ' in source
    assert "half_2 = {};" in source
    assert '"sum", {half, std::move(half)}' in source


def test_generating_again_loses_nothing(tmp_path):
    folder = tmp_path / "code"
    opref.write_code(small_network(), folder)
    (folder / "notes.txt").write_text("mine")
    kernel = folder / "opref/reference/src/tensor.cpp"
    written = kernel.stat().st_mtime_ns
    opref.write_code(small_network(1), folder, "renamed")
    assert {x.name for x in folder.glob("*.*")} == {
        *["CMakeLists.txt", "notes.txt", "renamed.cpp", "renamed.h", "renamed.params"]
    }
    assert kernel.stat().st_mtime_ns == written

    (folder / "blocked.h").mkdir()
    with pytest.raises(opref.Error, match=r"blocked\.h cannot be written"):
        opref.write_code(small_network(), folder, "blocked")

    (folder / "example").rename(tmp_path / "moved")
    (folder / "example").symlink_to(tmp_path / "moved")
    (folder / "example/main.cpp").write_text("edited")
    with pytest.raises(opref.Error, match=r"main\.cpp is not as opref wrote it"):
        opref.write_code(small_network(), folder)
    assert (folder / "example/main.cpp").read_text() == "edited"
    assert not (folder / "small.h").exists()
    with pytest.raises(opref.Error, match="holds files that opref did not write"):
        opref.write_code(small_network(), tmp_path)
