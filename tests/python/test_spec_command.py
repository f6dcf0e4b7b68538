"""`opref spec`."""

import os
import shutil
import subprocess
import sys

import pytest

from opref.cli import main
from opref.spec.page import code_spans, pages
from support import ROOT


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("Clamp", "Clamp-1"),
        ("Gather-7", "Gather-7"),
        ("gather_1", "Gather-1"),
        ("gather", "Gather-8"),
        ("reduce_sum", "ReduceSum-1"),
        ("Const", "Constant-1"),
    ],
)
def test_names(capsys, name, title):
    assert main(["spec", name]) == 0
    assert capsys.readouterr().out.split()[0] == title


@pytest.mark.parametrize(
    ("name", "hint"), [("Clmap", "did you mean Clamp-1"), ("", "`opref ops` lists them")]
)
def test_unknown_name(capsys, name, hint):
    assert main(["spec", name]) == 2
    assert f'there is no op "{name}"; {hint}' in capsys.readouterr().err


@pytest.mark.parametrize("op", pages())
def test_nothing_is_cut_or_left_as_markup(capsys, op):
    main(["spec", op])
    output, page = capsys.readouterr().out, pages()[op]
    assert not any(mark in output for mark in ("$", "\x1b", "…", ".md"))
    cells = [x for section in page.sections.values() for row in section.rows for x in row.values()]
    for code in [page.python("Mathematical formulation"), *code_spans(" ".join(cells))]:
        assert "".join(code.split()) in "".join(output.split())


def test_a_package_without_the_repository(tmp_path):
    """As in a wheel, the pages are inside the package, and the site's libraries are absent."""
    shutil.copytree(ROOT / "python/opref", tmp_path / "opref")
    for absent in ("sphinx", "gmpy2", "matplotlib", "website"):
        (tmp_path / f"{absent}.py").write_text("raise ImportError")
    output = subprocess.check_output(
        [sys.executable, "-m", "opref", "spec", "Clamp"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        text=True,
    )
    assert "def clamp_1(" in output
