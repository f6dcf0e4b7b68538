"""Marks up what the sources cannot: powers, levels of edge cases, kinds of tables, namespaces."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms import SphinxTransform

from website.links import replace_in_prose

LEVELS = {"required", "convention", "unspecified"}
KINDS = {
    ("Case", "Call", "Result", "Level"): "edges",
    ("No.", "Rule", "Violated by"): "constraints",
    ("Name", "Type", "Default", "Description"): "attributes",
    ("Name", "Type", "Description"): "ports",
    ("Variable", "Allowed types"): "variables",
    ("Op", "Opsets", "Description"): "op-list",
}
"""The style sheet's class for a table with these columns."""


def _power(text: str) -> nodes.Node:
    exponent = text.removeprefix("^").removeprefix("(").removesuffix(")")
    return nodes.superscript("", exponent.replace("-", "\N{MINUS SIGN}"))


def _unbroken(text: str) -> nodes.Node:
    """A browser would break a line after the sign of -inf, as after a hyphen."""
    return nodes.inline("", text, classes=["unbroken"])


def _mark_up(table: nodes.table) -> None:
    heading, *rows = table.findall(nodes.row)
    columns = tuple(cell.astext() for cell in heading)
    if columns in KINDS:
        table["classes"].append(KINDS[columns])
    elif columns[-2:] == ("Case", "Outcome"):
        table["classes"].append("findings")
    for row in rows:
        for column, cell in zip(columns, row.findall(nodes.entry), strict=False):
            text = cell.astext()
            if column == "No.":
                row["ids"].append(text.lower())
            elif column == "Violated by":
                cell[:] = [nodes.paragraph("", "", x) for x in list(cell.findall(nodes.literal))]
            elif column == "Level" and text in LEVELS:
                badge = nodes.inline("", text, classes=["level", text])
                cell[:] = [nodes.paragraph("", "", badge)]


def _qualify(signature: addnodes.desc_signature) -> None:
    """Breathe leaves out a struct's namespace, which is all that tells versions of an op apart."""
    scope = "".join(signature["_toc_parts"]).partition("<")[0].rpartition("::")[0]
    name = next(signature.findall(addnodes.desc_name))
    if scope and not any(signature.findall(addnodes.desc_addname)):
        prefix = addnodes.desc_addname("", f"{scope}::")
        name.parent.insert(name.parent.index(name), prefix)


class Typography(SphinxTransform):
    """Applies all that to a page."""

    default_priority = 410

    def apply(self, **_: Any) -> None:
        replace_in_prose(self.document, r"(?<=[\w)])(\^-?\w+|\^\([^()]*\))", _power)
        replace_in_prose(self.document, r"(?<!\w)(-inf)\b", _unbroken)
        for table in self.document.findall(nodes.table):
            _mark_up(table)
        for item in self.document.findall(addnodes.desc):
            if item["domain"] == "cpp" and isinstance(item.parent, nodes.section):
                _qualify(next(item.findall(addnodes.desc_signature)))
