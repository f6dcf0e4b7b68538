"""What the site derives from the pages, and the files that it ends up as."""

import doctest
import re
from html import unescape
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest

import opref
from opref import _core
from opref.spec.calls import namespace
from support import assert_same
from website.figures import plots, windows
from website.figures.directive import draw, runs_for
from website.figures.notation import literal
from website.figures.runs import evaluate
from website.ops import indexes
from website.ops.catalog import Op, catalog
from website.ops.changes import changes
from website.ops.examples import examples_of, layer
from website.ops.implementation import Code
from website.ops.programs import programs

each_op = pytest.mark.parametrize("op", catalog().values(), ids=catalog())


def run_of(op, call):
    return evaluate(op, call, namespace(op))[1]


@each_op
def test_programs_stand_alone_and_give_the_pages_results(op):
    examples = examples_of(op)
    for example, program in zip(examples, programs(op, examples), strict=True):
        names = {}
        exec(program, names)
        assert_same(names["actual"], eval(example.expected, namespace(op.name)))


@each_op
def test_values_are_written_without_loss(op):
    for example in examples_of(op):
        assert_same(eval(literal(example.value), namespace(op.name)), example.value)


@each_op
def test_layers_have_the_examples_ports(op):
    for example in examples_of(op):
        found = ElementTree.fromstring(layer(op, example))
        assert (found.get("type"), found.get("version")) == (op.schema.ir_type, op.module)
        if example.run:
            shapes = [tuple(int(x.text) for x in port) for port in found.iterfind("input/port")]
            assert shapes == [x.shape for x in example.run.inputs]


@pytest.mark.parametrize(
    "session",
    [
        ">>> power = f32([-1, 2])\n>>> relu(power)\nf32([0, 2])",
        ">>> add(relu(f32([-1, 2])), f32(1))\nf32([1, 3])",
    ],
    ids=["a variable with an op's name", "another op around it"],
)
def test_examples_that_no_page_has_yet(session, monkeypatch):
    relu = catalog()["ReLU-1"]
    statements = doctest.DocTestParser().get_examples(session)
    monkeypatch.setattr(type(relu.page), "examples", property(lambda _: statements))
    op = Op(relu.page, relu.schema)
    [example] = examples_of(op)
    assert literal(example.run.outputs) == "[f32([0, 2])]"
    assert 'type="ReLU"' in layer(op, example)
    exec(programs(op, [example])[0], {})


def test_strings_are_written_as_they_read():
    assert literal(np.array(["é 😀"], opref.dtype("string"))) == 'string(["é 😀"])'


def test_a_body_is_not_run_on_other_values():
    assert examples_of(catalog()["If-8"])[0].run.sources == {}


@each_op
def test_built_page_has_its_parts(site, op):
    html = (site / f"{op.docname}.html").read_text()
    assert html.count('class="flow"') >= len(examples_of(op)) == html.count('"highlight-xml')
    assert re.search(rf'href="../../api/cpp/ops/\w+.html#\w+" title="{op.struct}"', html)
    assert ('id="changes-from-' in html) == (op.previous is not None)
    required = [x for x in op.schema.inputs if x.count == "one"]
    is_unary = len(required) == 1 and "f32" in _core.type_set(required[0].type_set)
    if is_unary and "@elementwise" in op.page.python("Mathematical formulation"):
        assert 'class="drawn plot"' in html, "give the page an f32 example or a `figure` line"


def test_kernels_are_found_through_bases_helpers_and_siblings():
    code = Code()
    expected = {
        "ReLU-1": ["relu"],
        "Add-1": ["add"],
        "AvgPool-16": ["avg_pool"],
        "Gather-7": ["gather"],
        "Gelu-7": ["gelu_erf", "gelu_tanh"],
        "SoftMax-1": ["softmax"],
        "VariadicSplit-1": ["split"],
        "Reshape-1": [],
    }
    for name, kernels in expected.items():
        found = code.implementation(catalog()[name].struct)
        assert found.kernels == [f"opref::reference::{x}" for x in kernels]
        assert all(any(f"void {x}(" in y.text for y in found.sources) for x in kernels)


def test_the_reference_tells_versions_apart_and_describes_attributes(site):
    text = re.sub("<[^>]+>", "", (site / "api/cpp/ops/gathers.html").read_text())
    assert "struct opref::v7::Gather" in text
    assert catalog()["Gather-7"].page.rows("Attributes")[0]["Description"][:25] in text


def test_the_python_reference_keeps_signatures_and_docstrings_whole(site):
    text = unescape(re.sub("<[^>]+>", "", (site / "api/python/opref.html").read_text()))
    assert "computed_as: Mapping[str, str] = ..." in text
    assert "Float tensors may be rounded to this type: " in text


def test_changes_between_versions():
    def since_previous(name):
        return changes(catalog()[name].previous, catalog()[name])

    assert since_previous("Gather-7").declared[0].startswith("**New** attribute `batch_dims`")
    assert "**Removed** attribute `across_channels`." in since_previous("MVN-6").declared
    gather = since_previous("Gather-8")
    assert ("`gather(f32([10, 20, 30]), [3], 0)`", "error", "`f32([0])`") in gather.results
    assert "**Now required**" in gather.declared[0]
    assert since_previous("MaxPool-8").results == []
    assert since_previous("MaxPool-14").declared == [
        "**Extended** attribute `rounding_type`: it also takes `ceil_torch`."
    ]
    assert since_previous("MVN-6").declared[0] == (
        "**Now required**: attribute `normalize_variance`, whose default was `false`."
    )


def test_what_an_opset_added():
    opset = next(x for x in indexes.opsets() if x.number == 8)
    assert catalog()["If-8"] in opset.added
    assert catalog()["Gather-8"] in opset.revised
    assert catalog()["Gather-7"] not in opset.ops + opset.dropped


def test_a_curve_breaks_at_jumps_and_nowhere_else():
    x = np.arange(-2, 2, plots.STEP)
    steps = plots.jumps(run_of("Convert-1", 'convert(f32([0]), "i8")'), x)
    assert x[:-1][steps].tolist() == [-2, -1, 1 - plots.STEP]
    for op, call in [("Sqrt-1", "sqrt(f32([0]))"), ("Exp-1", "exp(f32([0]))")]:
        assert not plots.jumps(run_of(op, call), 4 * x).any()


def test_each_value_of_an_enum_gets_a_curve():
    labels = [plots.label(run) for run in runs_for(catalog()["Gelu-7"])]
    assert labels == ['approximation_mode="erf"', 'approximation_mode="tanh"']


def test_a_window_shows_padding_taps_and_results():
    call = "convolution(f32([[[1, 2, 3]]]), f32([[[1, 10]]]), pads_begin=[1], dilations=[2])"
    rows = windows.window(run_of("Convolution-1", call)).split("<tr>")[1:]
    cells = [
        " ".join(x or "." for x in re.findall(r">(.*)</td>", row.replace("><td", ">\n<td")))
        for row in rows
    ]
    assert [x.replace("\N{MULTIPLICATION SIGN}", "*") for x in cells] == [
        "pad 1 2 3",
        "*1 . *10 . → 20",
        ". *1 . *10 → 31",
    ]


def test_a_call_without_a_picture_is_refused():
    with pytest.raises(opref.Error, match="not all"):
        draw([run_of("MatMul-1", "matmul(zeros(2, 3), zeros(3, 4))")])


def test_every_link_is_relative_and_arrives(site):
    texts = {path: path.read_text() for path in site.rglob("*.html")}
    ids = {path: set(re.findall(r'\bid="([^"]+)"', text)) for path, text in texts.items()}
    assert len(texts) > len(catalog())
    for path, text in texts.items():
        for tag, link in set(re.findall(r'<(\w+) [^>]*?\b(?:href|src|action)="([^"]+)"', text)):
            url = urlsplit(unescape(link))
            if tag == "a" and url.scheme == "https":
                continue
            assert not url.scheme and not link.startswith("/"), (path, link)
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.is_file() and target.is_relative_to(site), (path, link)
            assert not url.fragment or unquote(url.fragment) in ids[target], (path, link)
