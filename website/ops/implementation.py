"""Finds an op's C++ code: its struct, `infer` and `evaluate`, and the kernels that it calls."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from xml.etree.ElementTree import Element

from website.api import doxygen
from website.api.doxygen import location_of, name_of, text_of
from website.files import ROOT


@dataclass(frozen=True)
class Source:
    """The definition of a struct or function."""

    name: str
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Implementation:
    """The code of one op."""

    kernels: list[str]
    """Their qualified names. An op that shares its input's memory has none."""
    sources: list[Source]


@cache
def _lines(file: str) -> list[str]:
    return (ROOT / file).read_text(encoding="utf-8").splitlines()


def _source(item: Element) -> Source:
    place = location_of(item)
    file, first = place.get("bodyfile", place["file"]), int(place.get("bodystart", place["line"]))
    last = max(first, int(place.get("bodyend", first)))
    return Source(name_of(item), file, first, "\n".join(_lines(file)[first - 1 : last]))


def _is_in_public_header(item: Element) -> bool:
    place = location_of(item)
    return "/include/" in place.get("declfile", place["file"])


class Code:
    """The sources of the ops and kernels."""

    def __init__(self) -> None:
        parsed = doxygen.parse([*doxygen.HEADERS, "reference/src", "core/src/ops"])
        self.structs = {name_of(x): x for x in parsed.compounds("struct")}
        scopes = parsed.compounds("namespace", "struct")
        self.members = {x.attrib["id"]: x for scope in scopes for x in scope.iter("memberdef")}
        free = [
            x
            for scope in parsed.compounds("namespace")
            for x in scope.iterfind("sectiondef/memberdef[@kind='function']")
        ]
        self.functions = [_source(x) for x in free if "bodyfile" in location_of(x)]
        declared = {name_of(x) for x in free if _is_in_public_header(x)}
        self.kernels = {x for x in declared if x.startswith("opref::reference::")}

    def method(self, struct: str, name: str) -> Source:
        """A struct's own method, or else the one that it inherits from its nearest base."""
        scope = self.structs[struct]
        for member in scope.iter("memberdef"):
            if member.findtext("name") == name:
                return _source(member)
        base = scope.findtext("basecompoundref", "").partition("<")[0]
        return self.method(base, name)

    def reached(self, function: Source) -> Iterator[Source]:
        """The function, and the helpers of its file and the sibling ops that it hands over to."""
        pending, seen = [function], set()
        while pending:
            if (current := pending.pop(0)) in seen:
                continue
            seen.add(current)
            yield current
            body = current.text.partition("{")[2]
            called = set(re.findall(r"(?<![\w:.])(\w+)\(", body))
            helpers = (x for x in self.functions if x.file == current.file)
            pending += [x for x in helpers if x.name.rpartition(":")[2] in called]
            for sibling in re.findall(r"([\w:]+)(?:\{.*\}\.|::)evaluate\(", body):
                scope = current.name.rsplit("::", 2)[0]
                names = [
                    x for x in (f"{scope}::{sibling}", f"opref::{sibling}") if x in self.structs
                ]
                pending += [self.method(x, "evaluate") for x in names[:1]]

    def implementation(self, struct: str) -> Implementation:
        """The code of the op with that struct. A name that the headers lack has none."""
        if struct not in self.structs:
            return Implementation([], [])
        evaluate = self.method(struct, "evaluate")
        # A base may take the kernel as its template argument.
        texts = [text_of(self.structs[struct].find("basecompoundref"))]
        texts += [x.text for x in self.reached(evaluate)]
        named = dict.fromkeys(f"opref::{x}" for x in re.findall(r"reference::\w+", " ".join(texts)))
        kernels = [x for x in named if x in self.kernels]
        own = [_source(self.structs[struct]), self.method(struct, "infer"), evaluate]
        outside = [x for x in own[1:] if x.text not in own[0].text]
        bodies = [x for name in kernels for x in self.functions if x.name == name]
        return Implementation(kernels, [own[0], *outside, *bodies])
