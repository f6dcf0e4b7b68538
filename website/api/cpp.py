"""The C++ reference: a page for each public header, which Breathe fills from Doxygen's XML."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sphinx.util import logging

from website.api import comments, doxygen
from website.api.doxygen import comment_of, location_of, name_of, text_of
from website.files import digest, mirror, render

logger = logging.getLogger(__name__)

LAYERS = {
    "reference": "Element types, tensors and kernels",
    "types": "Intervals, partial shapes and operands",
    "ops": "Op structs and the catalog",
    "graph": "Models",
    "ir": "Reading and writing IR",
    "runtime": "Evaluation",
    "codegen": "Stand-alone C++ from a model, and what that code calls",
    "judge": "Verdicts",
    "testing": "Running a suite in a backend's own tests",
}
"""The folders of headers, in the order of their dependencies. Any other follows them."""

UNPARSED = re.compile(r'\{\s*\.|\[\]\(|"\s*"|.{120}')
"""An initializer that is designated, a lambda, a string in pieces, or too long to read."""


@dataclass(frozen=True)
class Header:
    """A public header."""

    path: Path
    """From the project's root."""
    has_comment: bool
    declarations: list[tuple[str, str]]
    """The kind and name of each, as Breathe's directives take them, in the header's order."""
    digest: str
    """Of their XML. Its page holds it, so that Sphinx reads the page again when the XML changes."""

    @property
    def names(self) -> list[str]:
        """The bare names that it declares, each once."""
        bare = (name.partition("(")[0].rpartition("::")[2] for _, name in self.declarations)
        return [x for x in dict.fromkeys(bare) if x.isidentifier() and x != "names"]


def _declaration(item: Element) -> tuple[str, str]:
    kind = item.attrib["kind"]
    arguments = item.findtext("argsstring", "") if kind == "function" else ""
    return kind, name_of(item) + arguments


def _headers(parsed: doxygen.Parsed) -> list[Header]:
    types = parsed.compounds("struct", "class", "concept")
    type_names = {name_of(x) for x in types}
    outer = [x for x in types if name_of(x).rpartition("::")[0] not in type_names]
    scopes = parsed.compounds("file", "namespace")
    members = [x for scope in scopes for x in scope.iter("memberdef")]
    declared = defaultdict(list)
    for item in sorted([*outer, *members], key=lambda x: int(location_of(x)["line"])):
        declared[location_of(item)["file"]].append(_declaration(item))
    files = {location_of(x)["file"]: x for x in parsed.compounds("file")}
    xml = defaultdict(list)
    for item in [*files.values(), *types, *members]:
        xml[location_of(item)["file"]].append(ElementTree.tostring(item, "unicode"))
    return [
        Header(Path(x), bool(comment_of(files[x])), declared[x], digest(xml[x]))
        for x in sorted(files)
    ]


def _suit_to_breathe(parsed: doxygen.Parsed) -> None:
    """Drops from the XML what Breathe or Sphinx's C++ parser cannot take."""
    for scope in parsed.compounds(*comments.SCOPES):
        for derived in scope.findall("derivedcompoundref"):
            if text_of(derived).startswith("fmt::"):
                scope.remove(derived)
        for member in scope.iter("memberdef"):
            for initializer in member.findall("initializer"):
                if UNPARSED.search(text_of(initializer)):
                    member.remove(initializer)
    # Breathe finds a file by its name in the index, and two folders may hold the same name.
    paths = {x.get("id"): location_of(x)["file"] for x in parsed.compounds("file")}
    for entry in parsed.files["index.xml"].iterfind("compound[@kind='file']"):
        entry[0].text = paths[entry.get("refid")]


def pages(xml_folder: Path) -> dict[str, str]:
    """Writes the XML for Breathe, and gives the pages by file name."""
    parsed = doxygen.parse(doxygen.HEADERS)
    comments.complete(parsed)
    _suit_to_breathe(parsed)
    for warning in parsed.warnings:
        logger.warning("Doxygen: %s", warning)
    for name, place in comments.undocumented(parsed):
        logger.warning("the public C++ name %s has no comment", name, location=place)
    mirror(
        xml_folder, {x: ElementTree.tostring(root, "unicode") for x, root in parsed.files.items()}
    )

    layers: dict[str, list[Header]] = {name: [] for name in LAYERS}
    for header in _headers(parsed):
        layers.setdefault(header.path.parent.name, []).append(header)
    layers = {name: headers for name, headers in layers.items() if headers}
    texts = {"cpp/index.md": render("cpp_index.md", layers=layers, summaries=LAYERS)}
    for layer, headers in layers.items():
        texts[f"cpp/{layer}/index.md"] = render(
            "cpp_layer.md", layer=layer, summary=LAYERS.get(layer), headers=headers
        )
        for header in headers:
            texts[f"cpp/{layer}/{header.path.stem}.rst"] = render("cpp_header.rst", header=header)
    return texts
