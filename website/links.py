"""Links the names that plain Markdown and comments mention. One that has no target is a warning."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms import SphinxTransform

from website.files import ROOT
from website.ops.catalog import catalog

CPP_NAME = re.compile(r"(?:opref|reference|v\d+)(?:::\w+)+(?=[({<]|$)")
PYTHON_NAME = re.compile(r"opref(?:\.\w+)+(?=\(|$)")
NOT_PROSE = (
    nodes.FixedTextElement,
    nodes.literal,
    nodes.math,
    nodes.reference,
    nodes.title,
    addnodes.desc_signature,
    addnodes.pending_xref,
)


@cache
def _cmake_targets() -> set[str]:
    """Such as "opref::core", which look like C++ names."""
    texts = [x.read_text(encoding="utf-8") for x in ROOT.glob("*/CMakeLists.txt")]
    pattern = r"(?:opref_library\(|add_library\(opref::)(\w+)"
    return {f"opref::{x}" for text in texts for x in re.findall(pattern, text)}


def _is_in_prose(node: nodes.Node) -> bool:
    parent = node.parent
    while parent is not None and not isinstance(parent, NOT_PROSE):
        parent = parent.parent
    return parent is None


def _pieces(text: str, pattern: str, convert: Callable[[str], nodes.Node]) -> Iterator[nodes.Node]:
    for i, piece in enumerate(re.split(pattern, text)):
        yield convert(piece) if i % 2 else nodes.Text(piece)


def replace_in_prose(
    document: nodes.document, pattern: str, convert: Callable[[str], nodes.Node]
) -> None:
    """Replaces each match of the pattern's one group, outside code, titles and links."""
    for text in list(document.findall(nodes.Text)):
        if re.search(pattern, text) and _is_in_prose(text):
            text.parent.replace(text, list(_pieces(text.astext(), pattern, convert)))


class LinkNames(SphinxTransform):
    """Links ops (Clamp-1), pages (@see Clamp_1.md), and C++ and Python names."""

    default_priority = 400

    def reference(self, role: str, target: str, content: nodes.Node) -> addnodes.pending_xref:
        """A reference such as the role "cpp:any" makes."""
        domain, _, kind = role.partition(":")
        return addnodes.pending_xref(
            "",
            content,
            refdomain=domain,
            reftype=kind,
            reftarget=target,
            refdoc=self.env.docname,
            refexplicit=True,
            refwarn=True,
        )

    def link_op(self, name: str) -> nodes.Node:
        """Another op's page. A version that opref lacks stays text."""
        op = catalog().get(name)
        if op is None or op.docname == self.env.docname:
            return nodes.Text(name)
        return self.reference("std:doc", f"/{op.docname}", nodes.inline("", name))

    def link_file(self, name: str) -> nodes.Node:
        """The page that a C++ comment names by its file."""
        stem = name.removesuffix(".md")
        docname = next((x for x in sorted(self.env.found_docs) if _is_page(x, stem)), stem)
        link = self.reference("std:doc", f"/{docname}", nodes.inline("", name))
        link["refexplicit"] = False
        return link

    def link_code(self, code: nodes.literal) -> nodes.Node | None:
        """What a code span names, if anything."""
        text = code.astext()
        if (found := CPP_NAME.match(text)) and text not in _cmake_targets():
            name = f"opref::{found[0].removeprefix('opref::')}"
            return self.reference("cpp:any", name, code.deepcopy())
        if found := PYTHON_NAME.match(text):
            return self.reference("py:obj", found[0], code.deepcopy())
        return None

    def apply(self, **_: Any) -> None:
        if self.env.docname.startswith("api/cpp/"):
            replace_in_prose(self.document, r"([\w-]+\.md)\b", self.link_file)
        replace_in_prose(self.document, r"\b([A-Z]\w+-\d+)\b", self.link_op)
        for code in list(self.document.findall(nodes.literal)):
            if _is_in_prose(code) and (link := self.link_code(code)):
                link.source, link.line = code.source, code.line
                code.replace_self(link)


def _is_page(docname: str, stem: str) -> bool:
    return PurePosixPath(docname).name == stem and not docname.startswith(("api/", "catalog/"))
