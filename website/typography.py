"""Marks up what plain Markdown cannot: powers, the levels of edge cases, and kinds of tables."""

from typing import Any

from docutils import nodes
from sphinx.transforms import SphinxTransform

from website.links import replace_in_prose

LEVELS = {"required", "convention", "unspecified"}
KINDS = {
    ("Case", "Call", "Result", "Level"): "edges",
    ("No.", "Rule", "Violated by"): "constraints",
    ("Name", "Type", "Default", "Description"): "attributes",
    ("Name", "Type", "Description"): "ports",
    ("Op", "Opsets", "Description"): "op-list",
}
"""The style sheet's class for a table with these columns."""


def _power(text: str) -> nodes.Node:
    exponent = text.removeprefix("^").removeprefix("(").removesuffix(")")
    return nodes.superscript("", exponent.replace("-", "\N{MINUS SIGN}"))


def _mark_up(table: nodes.table) -> None:
    heading, *rows = table.findall(nodes.row)
    columns = tuple(cell.astext() for cell in heading)
    if columns in KINDS:
        table["classes"].append(KINDS[columns])
    for row in rows:
        for column, cell in zip(columns, row.findall(nodes.entry), strict=False):
            text = cell.astext()
            if column == "No.":
                row["ids"].append(text.lower())
            elif column == "Level" and text in LEVELS:
                badge = nodes.inline("", text, classes=["level", text])
                cell[:] = [nodes.paragraph("", "", badge)]


class Typography(SphinxTransform):
    """Applies all that to a page."""

    default_priority = 410

    def apply(self, **_: Any) -> None:
        replace_in_prose(self.document, r"(?<=[\w)])(\^-?\w+|\^\([^()]*\))", _power)
        for table in self.document.findall(nodes.table):
            _mark_up(table)
