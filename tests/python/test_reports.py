"""The files of a report."""

import json
import py_compile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import onnx
import pytest

import opref
from opref import ops
from opref.validate import ExpectedFailures

WRONG_TAIL = "validate --plugin faulty:WrongTail --ops abs exp --types f32 i8 --jobs 1"
NASTY = '</pre><script>document.title=\'broken\'</script>"""\x1b[31m\r& ../größe'


def test_all_forms_agree_and_the_failures_can_be_expected(run):
    status, text = run(f"{WRONG_TAIL} --report out")
    assert status == 1
    assert text.endswith("FAILED\nreport     out/report.html\n")
    data = json.loads(Path("out/report.json").read_text())
    junit = ElementTree.parse("out/junit.xml").getroot()
    failing = [x["name"] for x in data["results"] if x["outcome"] == "fail"]
    assert [x.get("name") for x in junit.iterfind(".//failure/..")] == failing
    assert int(junit.get("failures")) == data["tally"]["fail"] == len(failing)
    assert ExpectedFailures.read("out/failures.txt").patterns == failing

    Path("out/failures.txt").rename("known.txt")
    assert run(f"{WRONG_TAIL} --expected-failures known.txt --report out")[0] == 0
    status, text = run(
        f"{WRONG_TAIL.replace('WrongTail', 'Faulty')} --expected-failures known.txt --report out"
    )
    assert status == 1
    assert f"SURPRISE PASS {min(failing)}" in text
    assert not Path("out/findings").exists(), "nothing is left of the earlier report"


def test_a_report_replaces_nothing_but_a_report(run):
    command = "validate --plugin faulty:WrongTail --case Abs-1/f32/row/normal --jobs 1"
    for _ in range(2):
        run(command)
    first, _ = sorted(Path("opref-reports").iterdir())
    [finding] = first.glob("findings/*")
    assert "would replace" in run(f"check {finding} --report {first}")[1]
    assert run(f"validate --plugin nothing:Here --report {first}")[0] == 2
    (finding / "notes.txt").write_text("mine")
    assert "notes.txt, which is no part of a report" in run(f"{command} --report {first}")[1]
    assert (first / "report.html").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_expected_failures_as_people_type_them(tmp_path, encoding):
    path = tmp_path / "known.txt"
    path.write_text(
        '# Known\n\n  Exp-1/*/nan \t# Größe\nReLU-1 "a#[1]"\n', encoding, newline="\r\n"
    )
    expected = ExpectedFailures.read(path)
    assert expected.matching("Exp-1/f32/row/nan") == ["Exp-1/*/nan"]
    assert expected.matching('ReLU-1 "a#[1]"')
    path.write_text("# opref expected failures, version 2\n")
    with pytest.raises(opref.Error, match="it has version 2"):
        ExpectedFailures.read(path)


def test_a_suites_page_in_a_browser(run, browser_page):
    run("validate --plugin openvino:CPU --ops exp --types f32 i64 --report out")
    requests, errors = [], []
    browser_page.on("request", lambda request: requests.append(request.url))
    browser_page.on("pageerror", errors.append)
    page = Path("out/report.html").resolve().as_uri()
    browser_page.goto(page)
    assert browser_page.inner_text(".verdict") == "FAILED"
    assert browser_page.locator(".histograms figure").first.is_visible()

    browser_page.click(".matrix td[title^='Exp-1 in f32'] a")
    finding = browser_page.locator(".finding", has_text="NaN is lost")
    assert "actual   f32[1] {inf}" in finding.inner_text()
    finding.get_by_text("Reproducer").click()
    assert "import openvino" in finding.inner_text()
    finding.get_by_role("link", name="Exp-1", exact=True).click()
    assert "def exp_1" in browser_page.inner_text("#spec-Exp-1")
    assert (requests, errors) == ([page], [])


def test_a_models_page_plots_its_layers_and_names_stay_text(run, browser_page):
    x = opref.parameter("f32", "3,7")
    y = ops.matmul(ops.abs(ops.tanh(x), name=NASTY), np.ones((7, 2), np.float32))
    opref.Model([y], [x], NASTY).save("model.xml")
    status, text = run("validate --plugin faulty:WrongTail model.xml --report out --jobs 1")
    assert status == 1
    assert "\x1b" not in text
    browser_page.goto(Path("out/report.html").resolve().as_uri())
    assert browser_page.title() != "broken"
    assert "</pre><script>" in browser_page.inner_text(".finding")
    heights = {
        circle.get_attribute("class"): float(circle.get_attribute("cy"))
        for circle in browser_page.locator("svg.layers circle").all()
    }
    limit = float(browser_page.get_attribute("line.limit", "y1"))
    assert heights["fail"] < limit < heights["pass"]
    ElementTree.parse("out/junit.xml")
    [script] = Path("out").glob("findings/*/reproduce.py")
    py_compile.compile(script, "compiled.pyc", doraise=True)


def test_an_onnx_file_is_said_to_be_converted_unchecked(run):
    tensors = [[onnx.helper.make_tensor_value_info(x, onnx.TensorProto.FLOAT, [4])] for x in "xy"]
    graph = onnx.helper.make_graph([onnx.helper.make_node("Relu", ["x"], ["y"])], "g", *tensors)
    onnx.save(
        onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 14)]), "m.onnx"
    )
    status, text = run("validate --plugin opref m.onnx --report out --jobs 1")
    assert status == 0
    for written in (text, Path("out/report.html").read_text(), Path("out/report.json").read_text()):
        assert "conversion from ONNX is OpenVINO" in written
