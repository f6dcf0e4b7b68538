"""The code in the manual runs."""

import re
import subprocess
import sys

import pytest

from support import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/rules/*.md")]


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [x for x in sorted(PAGES) if "import opref" in "".join(python_blocks(x))],
    ids=lambda x: x.name,
)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(python_blocks(page)), {})


def output_of(*command):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_demo(tmp_path):
    text = output_of(sys.executable, ROOT / "examples/demo.py", tmp_path)
    assert f"PASSED\nreport     {tmp_path}/model-report/report.html\n" in text
    assert text.endswith(f"\nreport     {tmp_path}/suite-report/report.html\n")


def test_cpp_example_builds_against_the_installed_package(tmp_path):
    prefix, build = tmp_path / "prefix", tmp_path / "build"
    output_of("cmake", "--install", ROOT / "build/dev", "--prefix", prefix)
    output_of(
        "cmake",
        "-S",
        ROOT / "examples/cpp",
        "-B",
        build,
        "-G",
        "Ninja",
        f"-DCMAKE_PREFIX_PATH={prefix}",
    )
    output_of("cmake", "--build", build)
    assert output_of(build / "example").startswith("largest: 6\nfail: 1 of 3 elements")
    printed = re.findall(r"```text\n(.*?)```", (ROOT / "docs/cpp.md").read_text(), re.DOTALL)
    assert [output_of(build / "stateless")] == printed

    output_of(sys.executable, "-m", "opref", "generate", "--ops", "relu", "-o", tmp_path / "suite")
    command = [build / "backend_test", tmp_path / "suite"]
    assert "[       OK ] ReLU_1.f32/row.dynamic/normal" in output_of(*command)
    strict = subprocess.run([*command, "--strict"], capture_output=True, text=True, check=False)
    assert strict.returncode == 1
    assert "[  FAILED  ] ReLU_1.f32/row/nan" in strict.stdout
