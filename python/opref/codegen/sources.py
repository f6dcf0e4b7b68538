"""Which of opref's own files some ops need.

A source file is needed if its header is: the one of its own name, or the one that it includes with
the comment `IWYU pragma: associated`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

SOURCES = Path(__file__).parent.parent / "sources"
INCLUDE_FOLDERS = ["core/include", "core", "reference/include", "reference"]
SOURCE_FOLDERS = [*(f"core/src/{x}" for x in ["types", "ops", "ir", "codegen"]), "reference"]
ALWAYS = [
    "LICENSE",
    "cmake/aarch64.cmake",
    "cmake/dependencies.cmake",
    "cmake/kernels.cmake",
    "core/include/opref/codegen/calls.h",
    "core/include/opref/codegen/tensor_files.h",
    "reference/include/opref/reference/isa.h",
]


def sources_for(ops: Collection[str]) -> set[str]:
    """The files that a program needs to call these structs, relative to `SOURCES`."""
    defining = [x for x in _sources() if any(f"OPREF_DEFINE_OP({op})" in _text(x) for op in ops)]
    return closure([*ALWAYS, *defining])


def closure(files: Iterable[str]) -> set[str]:
    """The files, their headers, the sources of those, and so on."""
    found: set[str] = set()
    pending = list(files)
    while pending:
        if (file := pending.pop()) not in found:
            found.add(file)
            pending += _includes(file) + _sources_by_header()[file]
    return found


@cache
def _sources() -> list[str]:
    paths = (x for folder in SOURCE_FOLDERS for x in (SOURCES / folder).rglob("*.cpp"))
    return [x.relative_to(SOURCES).as_posix() for x in paths]


@cache
def _text(file: str) -> str:
    return (SOURCES / file).read_text(encoding="utf-8")


@cache
def _includes(file: str) -> list[str]:
    names = re.findall(r'^#include "(.+)"', _text(file), re.MULTILINE)
    places = (f"{folder}/{name}" for name in names for folder in INCLUDE_FOLDERS)
    return [x for x in places if (SOURCES / x).exists()]


@cache
def _sources_by_header() -> dict[str, list[str]]:
    result = defaultdict(list)
    for source in _sources():
        marked = re.findall(r'(\w+)\.h" +// IWYU pragma: associated', _text(source))
        for header in _includes(source):
            if Path(header).stem in (marked or [Path(source).stem]):
                result[header].append(source)
    return result
