"""`make docs` fails on a broken reference, in a copy of the project."""

import shutil
import subprocess
import sys
from pathlib import Path

from support import ROOT

FAULTS = [
    # The file, its old and new text, and what the build says of it.
    ("docs/limits.md", "Beyond a limit", "[Beyond](gone.md) a limit", "gone.md"),
    ("docs/site.md", "## Figures", "## Pictures", "not found in doc 'site': 'figures'"),
    ("core/include/opref/ops/rectifiers.h", "struct Clamp", "struct Clip", "opref::v1::Clamp"),
    ("reference/include/opref/reference/error.h", "class Error", "class Fault", "opref::Error"),
    ("core/include/opref/ops/gates.h", "@see Swish_4.md", "@see Swish_5.md", "Swish_5"),
    ("core/include/opref/ir/ir.h", "/// Writes the same to two streams.", "", "write_model has no"),
]


def make_docs(project):
    # The C++ is built already; the dummy builder resolves every reference but writes no HTML.
    settings = [f"BIN={Path(sys.executable).parent}", "ARGS=-b dummy"]
    command = ["make", "--silent", "--assume-old=build", "docs", *settings]
    return subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)


def test_broken_references_fail_the_build(tmp_path):
    for folder in ("core", "docs", "examples", "reference", "tools", "website"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "Makefile", tmp_path)
    intact = make_docs(tmp_path)
    assert (intact.returncode, intact.stderr) == (0, "")

    # The next build is incremental, and most pages that hold the references have not changed.
    for file, old, new, _ in FAULTS:
        text = (tmp_path / file).read_text()
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new, 1))
    broken = make_docs(tmp_path)
    assert broken.returncode != 0
    warnings = [line for line in broken.stderr.splitlines() if "WARNING" in line]
    for *_, message in FAULTS:
        assert any(message in line for line in warnings), broken.stderr
    assert not (tmp_path / "build/doctrees/environment.pickle").exists()
