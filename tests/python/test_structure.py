"""Rules on how the C++ code depends on itself."""

import re
import subprocess
from collections import defaultdict

from support import ROOT

LAYERS = ["reference", "types", "ops", "graph", "ir", "runtime", "judge", "codegen", "testing"]


def sources(*folders):
    return [x for name in folders for x in (ROOT / name).rglob("*") if x.suffix in {".h", ".cpp"}]


def test_includes_point_one_way():
    files = sources("core", "reference")
    assert files
    for file in files:
        folders = file.relative_to(ROOT).parts
        own = next(LAYERS.index(folder) for folder in folders if folder in LAYERS)
        for layer in re.findall(r'#include "(?:opref|src)/(\w+)/', file.read_text()):
            assert LAYERS.index(layer) <= own, f"{file} includes {layer}"


def test_public_headers_hide_the_kernels_libraries():
    for file in sources("core/include", "reference/include"):
        assert not re.search(
            r'#include (<(Eigen|hwy|mpfr|sleef|pugi)|"(src|simd)/)', file.read_text()
        ), file


def test_instruction_set_levels_share_no_function():
    """The linker keeps one copy of a weak function, and could hand AVX code to the baseline."""
    owners = defaultdict(set)
    for file in (ROOT / "build/dev/reference/CMakeFiles").glob("*/**/*.o"):
        target = next(part for part in file.parts if part.endswith(".dir"))
        for name in re.findall(r" W (.+)", subprocess.check_output(["nm", "-C", file], text=True)):
            owners[name].add(target)
    assert owners
    shared = [name for name, targets in owners.items() if len(targets) > 1]
    assert shared == []
